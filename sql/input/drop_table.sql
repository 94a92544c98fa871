-- No rows: frees a table that DuckDB's CSV reader made.
drop table temp.{{ table }}
