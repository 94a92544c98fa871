-- One row a cell of a product's heat map: a pair among it and its best partners. Always filter on one product.
{% from "bi/superset/parts.sql" import pairs %}
with pairs as (
    {{ pairs(model, everything) | trim | indent(4) }}
),

candidates as (
    select segment, {{ everything | literal }} as product, item, max(extra_baskets) as merit from pairs group by segment, item
    union all
    select segment, item, partner, extra_baskets from pairs
    union all
    select segment, item, item, max(extra_baskets) + 1 from pairs group by segment, item
),

axes as (
    select segment, product, max_by(item, (merit, item), {{ side }}) as items
    from candidates
    group by segment, product
),

cells as (
    select segment, product, item, unnest(items) as partner
    from (select segment, product, items, unnest(items) as item from axes) as lines
)

select cells.segment, cells.product, cells.item, cells.partner, pairs.support_count, pairs.lift
from cells
join pairs on cells.segment = pairs.segment and cells.item = pairs.item and cells.partner = pairs.partner
