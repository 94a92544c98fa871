-- One row: a text that lists all that the current database holds, but for its seal. Any addition changes it.
with contents as (
    select database_name, schema_name, table_name as name, estimated_size::varchar as state
    from duckdb_tables()
    where (schema_name, table_name) != ({{ schema | literal }}, {{ seal | literal }})

    union all
    select database_name, schema_name, view_name, comment from duckdb_views() where not internal

    union all
    select database_name, schema_name, function_name, null from duckdb_functions() where not internal

    union all
    select database_name, schema_name, sequence_name, null from duckdb_sequences()
)

select coalesce(string_agg(concat_ws(' ', schema_name, name, state), chr(10) order by schema_name, name), '') as contents
from contents
where database_name = current_database()
