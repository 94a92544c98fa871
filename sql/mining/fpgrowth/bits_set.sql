-- One row: the most paths that projecting can give, since a path goes to one node for each of its bits.
select coalesce(sum(bit_count(mask)), 0) as paths
from {{ paths }}
