-- One row a value of a text column.
select distinct trim({{ column }}) as value from {{ table }} where trim({{ column }}) != ''
