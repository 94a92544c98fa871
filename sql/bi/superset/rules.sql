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
    sizes.size,
    {% for measure, names in bands.items() %}
    case
        {% for below, name in names.items() %}
        when {{ measure }} < {{ below | literal }} then {{ name | literal }}
        {% endfor %}
    end as {{ measure }}_band,
    {% endfor %}
    {{ formulas | join(", ") }}
from listed
join (select itemset_id, size from {{ model.view("itemsets") }}) as sizes on listed.itemset_id = sizes.itemset_id
