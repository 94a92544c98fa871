-- One row an item, as an extension of its segment's empty itemset.
select roots.key as prefix, items.item_id, items.code, items.support_count
from {{ items }} as items
join {{ roots }} as roots using (segment_id)
{% if allowed %}
where items.item_id in (select item_id from {{ allowed }})
{% endif %}
