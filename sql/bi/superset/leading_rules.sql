-- One row a rule that is among the first, by extra baskets, for some choice of filters. Always filter on one product.
-- Keeping the first of each group spares the chart from grouping every rule by its label.
{% set filtered = "segment, product, size, lift_band, confidence_band" %}
with leaders as (
    select {{ filtered }}, unnest(max_by(rule_id, extra_baskets, {{ points }})) as rule_id
    from (
        {% filter indent(8) %}{% include "bi/superset/rules.sql" %}{% endfilter %}

    ) as listed
    group by {{ filtered }}
)

select
    leaders.*,
    rules.antecedent || ' → ' || rules.consequent as rule,
    rules.support,
    rules.confidence,
    rules.lift,
    rules.leverage
from leaders
join {{ model.view("rules") }} as rules on leaders.rule_id = rules.rule_id
