-- One row a record: a line, and those after it while an odd number of quotes has gone before.
with counted as (
    select *, length(text) - length(replace(text, '"', '')) as quotes from {{ lines }}
),

marked as (
    select *, (sum(quotes) over (order by line) - quotes) % 2 = 0 as begins_record from counted
),

grouped as (
    select *, max(line) filter (begins_record) over (order by line) as first_line from marked
)

select first_line as line, string_agg(text, chr(10) order by grouped.line) as text
from grouped
group by first_line
order by first_line
