-- One row: about how many different baskets there are.
select approx_count_distinct(hash(prefix, list_sort(codes))) as different
from {{ baskets }}
