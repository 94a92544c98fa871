-- One row a node of the batch and a commoner sibling, with the number of baskets that hold both.
-- Unnesting a basket's list twice is the self-join of its lines on the basket, without the hashing.
{% set buckets = batch.counters // 2 * 2 + 1 %}
with pairs as not materialized (
    -- The remainder changes nothing. It tells the planner the bounds, so that it counts in an array.
    select row_start + partner{{ " %% %d" % width if batch.method == "array" }} as cell
    from (select row_start, code, unnest(codes) as partner from {{ occurrences }})
    where partner < code
),

counted as (
    select cell, count(*) as support_count
    from pairs
    {% if batch.method == "sieve" %}
    -- Many cells share a bucket. A frequent pair's bucket is frequent too, and few others are.
    join (
        select cell % {{ buckets }} as bucket from pairs group by bucket having count(*) >= {{ batch.min_count }}
    ) on cell % {{ buckets }} = bucket
    {% endif %}
    group by cell
    having support_count >= {{ batch.min_count }}
)

select nodes.key as prefix, siblings.item_id, siblings.code, counted.support_count
from counted
asof join {{ rows }} as nodes on counted.cell >= nodes.row_start
join {{ cells }} as siblings on nodes.prefix = siblings.prefix and counted.cell - nodes.row_start = siblings.code
