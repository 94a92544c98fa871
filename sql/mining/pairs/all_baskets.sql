-- One row a basket, as an occurrence of its segment's empty itemset.
select roots.key, baskets.codes
from {{ baskets }} as baskets
join {{ roots }} as roots using (segment_id)
