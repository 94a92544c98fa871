-- One row an open node, with its cells and its batch.
-- Each pair of codes under a prefix has a cell. A prefix's cells form a triangle, in which the row of `code` has
-- a cell for each lower code. A batch is a run of rows that will use about `budget` counters. The first is
-- smaller, since it is the corner of the commonest items, where most pairs fall.
with nodes as (
    select key, prefix, code::bigint as code, item_id, support_count, min_count from {{ nodes }} where open
),

triangles as (
    select
        prefix,
        count(*) as siblings,
        (sum(max(code) * (max(code) + 1) // 2) over (order by prefix) - max(code) * (max(code) + 1) // 2)::bigint as corner
    from nodes
    group by prefix
)

select
    nodes.*,
    siblings,
    corner,
    corner + code * (code - 1) // 2 as first_cell,
    (
        sum(least(code, ceil(6 * support_count * {{ partners | literal }})::bigint))
            over (order by prefix, code rows unbounded preceding)
        + {{ budget - first_budget }}
    ) // {{ budget }} as batch
from nodes
join triangles using (prefix)
