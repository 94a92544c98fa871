-- One row a file that this connection holds as a database.
select path from duckdb_databases() where path is not null
