-- One row a row of the source.
{% import "input/macros.sql" as m %}
select * from {{ m.source(scan) }}
