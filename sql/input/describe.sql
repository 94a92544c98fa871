-- One row a column: its name and its type.
describe select * from {{ name }}
