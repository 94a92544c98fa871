-- One row a rule under each of its products, and under all products. Always filter on one product.
{% from "bi/superset/parts.sql" import product, segment %}
{% from "measures.sql" import formulas %}
with listed as (
    select {{ everything | literal }} as product, rules.*
    from {{ model.view("rules") }} as rules

    union all

    select {{ product("members", everything) }}, rules.*
    from {{ model.view("rules") }} as rules
    join {{ model.view("itemset_items") }} as members on rules.itemset_id = members.itemset_id
)

select
    {{ segment(model, "listed") }} as segment,
    product,
    rule_id,
    antecedent,
    consequent,
    support_count,
    support_count - antecedent_count * consequent_support as extra_baskets,
    {{ formulas | join(", ") }}
from listed
