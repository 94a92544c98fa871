-- One row a rule among those of a product that gain the most baskets. Always filter on one product.
with leaders as (
    select segment, product, unnest(max_by(rule_id, extra_baskets, {{ points }})) as rule_id
    from (
        {% filter indent(8) %}{% include "bi/superset/rules.sql" %}{% endfilter %}

    ) as listed
    group by segment, product
)

select
    leaders.segment,
    leaders.product,
    rules.antecedent || ' → ' || rules.consequent as rule,
    case
        {% for below, band in bands %}
        when rules.lift < {{ below | literal }} then {{ band | literal }}
        {% endfor %}
    end as strength,
    rules.support,
    rules.confidence,
    rules.lift
from leaders
join {{ model.view("rules") }} as rules on leaders.rule_id = rules.rule_id
