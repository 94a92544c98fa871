-- Attach a file to look at it.
attach {{ path | literal }} as {{ name | identifier }} (type duckdb, read_only)
