{#
How notable it is that two sides meet in c baskets. Lift alone favours flukes among rare items, and support alone
favours best sellers that meet by chance. The log-likelihood ratio of c against the count that chance would give
grows with both. It is negative where the sides avoid each other.
#}
{% macro weight(c, lift) -%}
sign({{ lift }} - 1) * {{ c }} * (ln({{ lift }}) - 1 + 1 / ({{ lift }}))
{%- endmacro %}
