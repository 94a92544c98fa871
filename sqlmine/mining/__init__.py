"""From order lines to itemsets and rules: Python loops over the SQL steps in `sql/mining/`."""
