-- One row a node of the batch and a commoner sibling, with the number of baskets that hold both.
-- Unnesting a basket's list twice is the self-join of its lines on the basket, without the hashing.
with nodes as (
    select * from {{ cells }} where first_cell between {{ batch.first_cell }} and {{ batch.first_cell + batch.cells - 1 }}
),

triangles as (
    select prefix, corner - {{ batch.first_cell }} as corner, min(code) as first_code, max(code) as last_code
    from nodes
    group by all
),

lines as (
    select corner + ((code::bigint * (code::bigint - 1)) >> 1) as row_start, code, codes
    from (
        select triangles.*, unnest(baskets.codes) as code, baskets.codes
        from {{ baskets }} as baskets
        join triangles using (prefix)
    )
    where code between first_code and last_code
),

pairs as (
    select row_start{{ "::uinteger %% %d" % batch.cells if array }} as row_start, code, unnest(codes) as partner
    from lines
    {% if leaders %}
    where row_start + {{ batch.first_cell }} in (select first_cell from nodes semi join {{ leaders }} using (key) where code > 0)
    {% endif %}
),

counted as (
    -- The remainders change nothing. They tell the planner the bounds, so that it counts in an array.
    select row_start + partner{{ " %% %d" % (last_code + 1) if array }} as cell, count(*) as support_count
    from pairs
    where partner < code
    group by cell
    having support_count >= {{ batch.min_count }}
)

select nodes.key as prefix, siblings.item_id, siblings.code::uinteger as code, counted.support_count
from (select cell::bigint + {{ batch.first_cell }} as cell, support_count from counted) as counted
asof join (select * from nodes where code > 0) as nodes on counted.cell >= nodes.first_cell
join {{ cells }} as siblings on nodes.prefix = siblings.prefix and counted.cell - nodes.first_cell = siblings.code
where siblings.code < nodes.code
