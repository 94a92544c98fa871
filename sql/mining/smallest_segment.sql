-- One row: the segment with the fewest baskets.
select segment::varchar as segment, baskets, min_count
from {{ segments }}
order by baskets, segment_id
limit 1
