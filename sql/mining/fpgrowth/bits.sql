{# A mask holds the codes below `width`, as bits. It is a signed word, whose arithmetic DuckDB does fastest. #}
{% set width = 63 %}

{% macro bit(code) %}(1::bigint << {{ code }}){% endmacro %}

{# The codes of a list that fit a mask. #}
{% macro mask_of(codes) -%}
coalesce(list_bit_or(list_transform(list_filter({{ codes }}, lambda c: c < {{ width }}), lambda c: {{ bit("c") }})), 0)
{%- endmacro %}
