"""A market-basket miner that runs inside DuckDB."""
