-- One row a segment, with the number of its rules that pass the filters.
select itemsets.segment_id, count(*) as rules
from {{ rules }} as rules
join {{ model.itemsets }} as itemsets using (itemset_id)
group by all
