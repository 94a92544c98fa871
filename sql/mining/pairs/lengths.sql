-- One row a length of list, the longest first: how many baskets have it, over all prefixes.
select len(codes) as length, count(*) as baskets
from {{ baskets }}
group by all
order by length desc
