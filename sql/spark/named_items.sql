-- One row an item of a segment, by their names: the numbers are a shard's own, and mean nothing elsewhere.
select segments.segment, items.item, items.support_count
from {{ items }} as items
join {{ segments }} as segments using (segment_id)
