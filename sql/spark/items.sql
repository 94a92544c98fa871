-- One row an item of a segment, with its numbers and its count over all shards.
select codes.segment_id, codes.code, codes.item_id, codes.item, codes.level, counts.support_count
from (select distinct segment_id, segment, code, item_id, item, level from {{ codes }}) as codes
join {{ counts }} as counts on codes.segment is not distinct from counts.segment and codes.item = counts.item
