"""What every other part stands on: errors, templates, statements and transactions."""
