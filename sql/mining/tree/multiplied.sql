-- One row a frequent itemset: each node with every choice of its spare items.
-- A round decides four spare items, one for each bit of `choice`. The rounds start at the end of the longest
-- lists, and a node enters at the round that reaches its own.
{% from "mining/keys.sql" import item_key %}
{% set rounds = (most_spare + 3) // 4 %}
{% macro entering(round) %}select * from {{ found }} where (len(spare) + 3) // 4 = {{ round }}{% endmacro %}
with chosen_{{ rounds }} as (
    {{ entering(rounds) }}
)
{% for round in range(rounds) | reverse %}

, chosen_{{ round }} as (
    {{ entering(round) }}

    union all

    select
        {% for bit in range(4) %}xor({% endfor %}key
        {%- for bit in range(4) %}, key_{{ bit }} * ((choice >> {{ bit }}) & 1)::ubigint){% endfor %} as key,
        segment_id,
        size + bit_count(choice) as size,
        greatest(last_item{% for bit in range(4) %}, item_{{ bit }} * ((choice >> {{ bit }}) & 1){% endfor %}) as last_item,
        support_count,
        spare
    from (
        select
            *,
            {% for bit in range(4) %}
            coalesce(spare[{{ round * 4 + bit + 1 }}], 0) as item_{{ bit }},
            {{ item_key("item_" ~ bit, salt) }} as key_{{ bit }},
            {% endfor %}
            unnest(range(1 << least(len(spare) - {{ round * 4 }}, 4)))::integer as choice
        from chosen_{{ round + 1 }}
    )
    {% if max_length %}
    where size + bit_count(choice) <= {{ max_length }}
    {% endif %}
)
{% endfor %}

-- Rows sort fastest when every column is a key, and as narrow as it can be.
select {{ "1 as " if not segmented }}segment_id, support_count::bigint as support_count, size::integer as size, last_item, key
from (
    select {{ "segment_id, " if segmented }}support_count::uinteger as support_count, size::utinyint as size, last_item, key
    from chosen_0
    order by {{ "segment_id, " if segmented }}support_count desc, size, last_item, key
)
