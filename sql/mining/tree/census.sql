-- One row a number of spare items: how many nodes have it, how many of those are open, and their top code.
select
    len(spare) as spare_items,
    count(*) as nodes,
    count(*) filter (open) as open_nodes,
    coalesce(max(code) filter (open), 0) as last_code
from {{ nodes }}
group by all
