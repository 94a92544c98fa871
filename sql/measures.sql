{#
The measures of a rule, from four counts as doubles: n baskets, a with the antecedent, b with the consequent,
and c with both. Most are a single division of whole numbers, so that a rule on a threshold stays on it.
#}

{# A positive number over zero is infinity, and zero over zero is NULL. #}
{% macro ratio(above, below) -%}
case when {{ below }} != 0 then ({{ above }}) / ({{ below }}) when {{ above }} > 0 then 'infinity'::double end
{%- endmacro %}

{% macro support(c="c", n="n") %}{{ c }} / {{ n }}{% endmacro %}
{% macro confidence(c="c", a="a") %}{{ c }} / {{ a }}{% endmacro %}
{% macro lift(c="c", a="a", b="b", n="n") %}({{ n }} * {{ c }}) / ({{ a }} * {{ b }}){% endmacro %}

{% set formulas = {
    "support": support(),
    "confidence": confidence(),
    "lift": lift(),
    "leverage": "(n * c - a * b) / (n * n)",
    "conviction": ratio("a * (n - b)", "n * (a - c)"),
    "zhangs_metric": ratio("n * c - a * b", "greatest(c * (n - a), a * (b - c))"),
    "certainty": ratio("n * c - a * b", "a * (n - b)"),
    "all_confidence": "c / greatest(a, b)",
    "max_confidence": "c / least(a, b)",
    "kulczynski": "c * (a + b) / (2 * a * b)",
    "cosine": "c / sqrt(a * b)",
    "jaccard": "c / (a + b - c)",
    "imbalance_ratio": "abs(a - b) / (a + b - c)",
} %}
