-- One row for each of the source's first rows, as text.
{% import "input/macros.sql" as m %}
select columns(*)::varchar from {{ m.source(scan) }} limit {{ rows }}
