-- One row: the number of different keys.
select count(*) as keys
from (select distinct key from {{ sorted }})
