"""The SQL templates of sqlmine. The folders mirror the parts of the `sqlmine` package."""
