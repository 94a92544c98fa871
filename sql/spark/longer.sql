-- One row a node that a task has found. The single items are the driver's.
select * from {{ found }} where size > 1
