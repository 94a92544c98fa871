-- One row a path of a node's projected database: `weight` baskets hold the node and, of its candidates, `mask`.
-- Grouping merges the baskets that look alike from here on, as the branches of an FP-tree do.
with nodes as (
    select key, prefix, own_bit, bit_or(bit) as wanted
    from {{ candidates }}
    group by all
)

select nodes.key as prefix, paths.mask & nodes.wanted as mask, sum(paths.weight)::bigint as weight
from {{ paths }} as paths
join nodes on paths.prefix = nodes.prefix and paths.mask & nodes.own_bit != 0
group by all
