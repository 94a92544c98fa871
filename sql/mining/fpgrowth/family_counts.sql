-- One row: how many families are narrow, and how many are wide.
select count(*) filter (not wide) as narrow, count(*) filter (wide) as wide
from {{ families }}
