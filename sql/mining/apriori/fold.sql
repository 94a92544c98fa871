{#
A bitmap's fold is the bitmap wound round a few words and ORed. Each bit that one fold has and another lacks is
at least one basket that the two do not share. On sparse data that rules out most candidates, and far more
cheaply than the AND of their bitmaps.
#}
{% from "mining/fpgrowth/bits.sql" import bit, width %}
{% set words = 3 %}

{% macro folded(tid) -%}
{% for word in range(words) %}bit_or({{ bit("%s %% %d - %d" % (tid, words * width, word * width)) }}) as fold_{{ word }}{{ ", " if not loop.last }}{% endfor %}
{%- endmacro %}

{# The most baskets that two itemsets can share. #}
{% macro most_shared(one, other) -%}
{{ one }}.support_count{% for word in range(words) %} - bit_count({{ one }}.fold_{{ word }} & ~{{ other }}.fold_{{ word }}){% endfor %}
{%- endmacro %}
