-- One row: a model's format and its record. In every format, the version comes first.
select * from {{ table }}
