-- One row, if DuckDB's CSV reader rejected any: the first.
select file_path, line_byte_position, error_type::varchar, csv_line
from temp.{{ rejects }}
join temp.{{ rejects }}_scans using (scan_id, file_id)
order by scan_id, file_id, line_byte_position, error_type = 'INVALID ENCODING' desc
limit 1
