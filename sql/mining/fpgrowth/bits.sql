{# A mask holds up to 64 codes, as bits. #}
{% macro bit(code) %}(1::ubigint << {{ code }}){% endmacro %}

{# The codes below 64 in a list, as a mask. #}
{% macro mask_of(codes) -%}
coalesce(list_bit_or(list_transform(list_filter({{ codes }}, lambda c: c < 64), lambda c: {{ bit("c") }})), 0)
{%- endmacro %}
