-- One row, unless the date format is no format at all.
select try_strptime('', {{ format | string | literal }})::varchar
