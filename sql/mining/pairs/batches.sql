-- One row an open node, with its batch and its slot there. A batch has about `budget` pairs to keep apart.
with ranked as (
    select
        key, prefix, code, item_id, support_count, min_count,
        row_number() over (partition by prefix order by code) - 1 as candidates
    from {{ nodes }}
    where open
),

weighed as (
    select
        *,
        sum(least(candidates, ceil(support_count * {{ (2 * partners) | literal }})::bigint)) over running // {{ budget }} as batch,
        row_number() over running as place
    from ranked
    window running as (order by prefix, code rows unbounded preceding)
)

select * exclude (place), (place - min(place) over (partition by batch))::uinteger as slot
from weighed
