-- At most one row: the item with the highest support.
select items.item::varchar as item, items.support_count, segments.baskets
from {{ baskets.items }} as items
join {{ baskets.segments }} as segments using (segment_id)
semi join ({% with items = baskets.items %}{% include "mining/named_items.sql" %}{% endwith %}) using (item_id)
order by items.support_count / segments.baskets desc, items.item_id
limit 1
