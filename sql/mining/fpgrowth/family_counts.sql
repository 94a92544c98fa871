-- One row: how many families are narrow, how many of those have a tail, and how many are wide.
select
    count(*) filter (not wide) as narrow,
    count(*) filter (not wide and has_tail) as with_tail,
    count(*) filter (wide) as wide
from {{ families }}
