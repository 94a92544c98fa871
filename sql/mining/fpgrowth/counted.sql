-- One row a candidate, with the number of baskets on the paths that hold it.
select paths.prefix, candidates.item_id, candidates.code, sum(paths.weight)::bigint as support_count
from {{ paths }} as paths
join {{ candidates }} as candidates on paths.prefix = candidates.key and paths.mask & candidates.bit != 0
group by all
