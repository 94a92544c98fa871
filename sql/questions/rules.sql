-- One row a rule that passes the filters.
{% from "store/parts.sql" import scored %}
{% macro within(only, without) %}({% include "mining/within.sql" %}){% endmacro %}
{% macro sized(comparison, size) %}(select itemset_id from {{ model.itemsets }} where size {{ comparison }} {{ size }}){% endmacro %}
{% set shape = selection.shape %}
select *
from ({{ scored(model, rules, spelling) }})
where true
    {% for column, comparison, bound in selection.bounds %}
    and {{ column }} {{ comparison }} {{ bound | literal }}
    {% endfor %}
    {% if selection.segment is not none %}
    and segment::varchar in {{ selection.segment | literal }}
    {% endif %}
    {% for column, only, without in [
        ("antecedent_id", shape.antecedent, none),
        ("consequent_id", shape.consequent, none),
        ("itemset_id", none, shape.exclude),
    ] if only or without %}
    and {{ column }} in {{ within(only, without) }}
    {% endfor %}
    {% for name in selection.contains or [] %}
    and itemset_id not in {{ within(none, [name]) }}
    {% endfor %}
    {% for column, comparison, size in [
        ("itemset_id", ">=", shape.min_length),
        ("itemset_id", "<=", shape.max_length),
        ("antecedent_id", "<=", shape.max_antecedent),
        ("consequent_id", "<=", shape.max_consequent),
    ] if size %}
    and {{ column }} in {{ sized(comparison, size) }}
    {% endfor %}
{% if sort %}
order by {{ "segment, " if model.segmented and selection.sort_by is none }}{{ selection.sort_by or "lift" }} desc nulls last, lift desc, itemset_id, antecedent_id desc
{% elif spelling != "id" %}
order by rule_id
{% endif %}
{% if selection.limit %}
limit {{ selection.limit }}
{% endif %}
