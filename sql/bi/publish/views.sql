-- One row a view of the current database: the statement that makes it, and its columns with their comments.
select
    views.view_name,
    views.sql,
    list((columns.column_name, columns.comment) order by columns.column_index) as columns
from duckdb_views() as views
join duckdb_columns() as columns on views.database_oid = columns.database_oid and views.view_oid = columns.table_oid
where views.database_name = current_database() and views.schema_name = 'main' and not views.internal
group by all
