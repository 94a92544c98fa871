-- Create a database file in the format of that DuckDB version, even beside a read-only database.
attach {{ path | literal }} as {{ name | identifier }} (type duckdb, read_write, storage_version {{ version | literal }})
