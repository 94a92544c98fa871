-- One row a size and a number of spare items: how many of the nodes have them.
select size, len(spare) as spare_items, count(*) as nodes
from {{ nodes }}
group by all
