-- One row a frequent pair under each of its two products, and under all products. Always filter on one product.
{% from "bi/superset/parts.sql" import pairs %}
with pairs as (
    {{ pairs(model, everything) | trim | indent(4) }}
)

select segment, {{ everything | literal }} as product, item || ' + ' || partner as pair, support_count, lift, extra_baskets
from pairs
where item < partner

union all

select segment, item, item || ' + ' || partner, support_count, lift, extra_baskets
from pairs
