-- One row a batch, the last first: rare items lead to the longest itemsets, so a hopeless run shows early.
select
    min(first_cell) as first_cell,
    max(first_cell + code) - min(first_cell) as cells,
    sum(support_count) as occurrences,
    sum(siblings - 1) // 2 as candidates,
    min(min_count) as min_count
from {{ cells }}
group by batch
having cells > 0
order by batch desc
