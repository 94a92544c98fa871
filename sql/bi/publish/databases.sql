-- One row a database of this connection: its name, its file if it has one, and whether it is the current one.
select database_name, path, database_name = current_database() as is_current
from duckdb_databases()
where not internal
