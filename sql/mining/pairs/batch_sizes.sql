-- One row a batch, the last first: rare items lead to the longest itemsets, so a hopeless run shows early.
select batch, count(*) as slots, max(code) as last_code, sum(support_count) as occurrences, sum(candidates) as candidates
from {{ batches }}
group by batch
order by batch desc
