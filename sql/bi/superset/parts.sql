{#
Pieces that the dashboard's datasets share. They read a model's public views alone.

Superset filters by column, so every dataset has a `product` and a `segment`, as text. A row stands once under
each product that it concerns and once under `everything`, and the dashboard always picks one of these.
#}

{% macro segment(model, table) %}
{{- "coalesce(%s.segment::varchar, '(none)')" % table if model.segmented else "'(all baskets)'" -}}
{% endmacro %}

{# An item that happens to be named like `everything` gets quotes. #}
{% macro product(table, everything) -%}
case when {{ table }}.item::varchar = {{ everything | literal }} then '"' || {{ table }}.item || '"' else {{ table }}.item::varchar end
{%- endmacro %}

{# One row an ordered pair of items that are frequent together. #}
{% macro pairs(model, everything) %}
{% from "measures.sql" import lift %}
with members as (
    select
        {{ segment(model, "items") }} as segment,
        itemsets.itemset_id,
        {{ product("items", everything) }} as item,
        itemsets.support_count as together,
        items.support_count::double as alone
    from {{ model.view("itemsets") }} as itemsets
    join {{ model.view("itemset_items") }} as members on itemsets.itemset_id = members.itemset_id
    join {{ model.view("items") }} as items on members.item_id = items.item_id
        {{ "and members.segment is not distinct from items.segment" if model.segmented }}
    where itemsets.size = 2
)

select
    one.segment,
    one.item,
    other.item as partner,
    one.together as support_count,
    {{ lift("one.together::double", "one.alone", "other.alone", "summary.baskets") }} as lift,
    one.together - one.alone * other.alone / summary.baskets as extra_baskets
from members as one
join members as other on one.itemset_id = other.itemset_id and one.item != other.item
join {{ model.view("summary") }} as summary on one.segment = {{ segment(model, "summary") }}
{% endmacro %}
