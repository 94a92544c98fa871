-- One row: how many candidates the next level has, and the bytes that their bitmaps would take.
with families as (
    select count(*) * (count(*) - 1) // 2 as candidates, any_value(octet_length(tids)) as bytes
    from {{ level }}
    where open
    group by prefix
)

select coalesce(sum(candidates), 0) as candidates, coalesce(sum(candidates * bytes), 0) as bytes
from families
