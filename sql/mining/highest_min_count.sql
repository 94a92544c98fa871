-- One row: the highest least count of any segment.
select max(min_count) as min_count from {{ roots }}
