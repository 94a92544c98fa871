"""Reading a model: the itemsets and rules that pass some filters, with the columns that are asked for."""
