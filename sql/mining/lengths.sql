-- One row a segment and a number of frequent items that a basket may hold: how many baskets hold that many.
with frequent as (
    select segment_id, min_count, count(*) as items, max(code) as last_code
    from {{ baskets.items }}
    join {{ segments }} using (segment_id)
    where support_count >= min_count
    group by all
)

select least(len(list_filter(codes, lambda code: code <= last_code)), items) as held, count(*) as times, items, min_count
from {{ baskets.table }}
join frequent using (segment_id)
group by all
