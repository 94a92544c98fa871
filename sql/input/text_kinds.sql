-- One row: how many values there are, how many are numbers or times of day, and one that is like a date.
select
    count(*),
    count(try_cast(value as double)),
    count(try_cast(value as time)) filter (regexp_full_match(value, '\d{1,2}:\d\d(:\d\d(\.\d+)?)?')),
    arg_max(value, length(split_part(value, ' ', 1))) filter (regexp_full_match(value, {{ date | literal }}))
from {{ values }}
