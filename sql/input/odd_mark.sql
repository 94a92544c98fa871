-- One row, if any cell of a one-hot table is no mark: the first.
select number, odd_column, odd_value
from {{ baskets }}
where odd_column is not null
order by number
limit 1
