-- One row: how many candidates are frequent, counted no further than the limit.
select count(*) as survivors
from (
    select 1
    from {{ counted }} as counted
    join {{ level }} as parents on counted.prefix = parents.key
    where counted.support_count >= parents.min_count
    limit {{ limit }}
)
