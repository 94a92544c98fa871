-- One row a table or view of the current database, in `main` or in the store.
select kind, schema_name, name, coalesce(comment, '') as comment
from (
    select 'view' as kind, database_name, schema_name, view_name as name, comment from duckdb_views() where not internal
    union all
    select 'table', database_name, schema_name, table_name, comment from duckdb_tables()
)
where database_name = current_database() and schema_name in ('main', {{ schema | literal }})
