-- One row a batch, the rarest items first: they lead to the longest itemsets, so a hopeless run shows early.
select
    batch,
    dense,
    min(first_cell) as first_cell,
    sum(code) as cells,
    sum(counters) as counters,
    sum(candidates) as candidates,
    min(min_count) as min_count
from {{ cells }}
group by all
having cells > 0
order by dense, batch desc
