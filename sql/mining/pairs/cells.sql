-- One row an open node, with its row of cells and its batch. A pair of codes under a prefix has a cell, in the
-- row of the higher code. Rows that will be well filled are `dense`, and get a counter for each cell. The others
-- get `counters` to share. A batch is a run of rows of one kind, with about `budget` counters.
with nodes as (
    select
        key, prefix, code, item_id, min_count,
        row_number() over (family order by code) - 1 as candidates,
        -- As many pairs as the row would get if all baskets were alike: its lines, times their lower partners.
        support_count * 2 * {{ partners | literal }} * sum(support_count) over (family order by code) / sum(support_count) over family as pairs,
        pairs > 2 * code::bigint or sum(code) over () <= {{ budget // 4 }} as dense,
        case when dense then code else ceil(4 * pairs / min_count)::bigint end as counters,
        -- A sieve has one threshold, so it serves only rows whose least counts are alike.
        case when dense then 0 else 1 + log2(min_count)::integer end as kind
    from {{ nodes }}
    where open
    window family as (partition by prefix)
)

select
    *,
    (sum(code) over so_far - code)::bigint as first_cell,
    sum(counters) over so_far // {{ budget }} * 64 + kind as batch
from nodes
window so_far as (partition by kind order by prefix, code rows unbounded preceding)
