{#
An itemset's key is the XOR of a 64-bit number for each of its items and one for its segment. So adding or
removing an item is one XOR, in any order, and a subset is found by an equi-join. Two itemsets might share a
key; that is checked, and the search is then run again with another salt.
#}
{% macro item_key(item_id, salt) %}hash({{ salt }}::bigint + {{ item_id }}){% endmacro %}

{% macro segment_key(segment_id, salt) %}hash({{ salt }}::bigint - {{ segment_id }}){% endmacro %}
