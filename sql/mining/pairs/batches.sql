-- One row a batch, the last first: rare items lead to the longest itemsets, so a hopeless run shows early.
select
    batch,
    min(first_cell) as first_cell,
    sum(code) as cells,
    sum(pairs) as pairs,
    sum(siblings - 1) // 2 as candidates,
    min(min_count) as min_count
from {{ cells }}
group by batch
having cells > 0
order by batch desc
