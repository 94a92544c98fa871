-- One row a node of the batch and a commoner sibling, with the number of baskets that hold both.
-- Unnesting a basket's list twice is the self-join of its lines on the basket, without the hashing.
with pairs as (
    select slot, code, unnest(codes) as partner
    from {{ occurrences }}
),

counted as (
    select
        -- The remainders change nothing. They tell the planner the bounds, so that it can count in an array.
        slot % {{ slots }} as slot,
        partner::uinteger % {{ last_code + 1 }} as partner,
        count(*) as support_count
    from pairs
    where partner < code
    group by all
    having count(*) >= (select min(min_count) from {{ batch }})
)

select nodes.key as prefix, siblings.item_id, siblings.code, counted.support_count
from counted
join {{ batch }} as nodes using (slot)
join {{ batches }} as siblings on nodes.prefix = siblings.prefix and counted.partner = siblings.code
