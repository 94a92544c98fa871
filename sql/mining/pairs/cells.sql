-- One row an open node, with its row of cells and its batch. A pair of codes under a prefix has a cell, in the
-- row of the higher code. A batch is a run of rows that will use about `budget` counters. The rows that are
-- fullest come first, and their batch is smaller: most pairs fall there, and a small array is quicker.
with nodes as (
    select
        key, prefix, code, item_id, min_count,
        count(*) over family as siblings,
        -- As many pairs as the row would get if all baskets were alike: its lines, times their lower partners.
        support_count * 2 * {{ partners | literal }} * sum(support_count) over (family order by code) / sum(support_count) over family as pairs
    from {{ nodes }}
    where open
    window family as (partition by prefix)
)

select
    *,
    (sum(code) over fullest_first - code)::bigint as first_cell,
    (sum(least(code, ceil(3 * pairs)::bigint)) over fullest_first + {{ budget - first_budget }}) // {{ budget }} as batch
from nodes
window fullest_first as (order by pairs / (code + 1.0) desc, key rows unbounded preceding)
