-- One row: how many candidates are frequent, counted no further than the limit.
select count(*) as survivors
from (select 1 from {{ counted }} limit {{ limit }})
