-- One row: whether the current database is read-only.
select readonly from duckdb_databases() where database_name = current_database()
