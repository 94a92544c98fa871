-- One row a segment and a number of frequent items that a basket may hold: how many baskets hold that many.
select least(len(list_filter(codes, lambda code: code <= last_code)), items) as held, count(*) as times, items, min_count
from {{ baskets }}
join {{ frequent }} using (segment_id)
group by all
