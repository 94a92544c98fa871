-- One row a node of one batch that has a commoner sibling, with the first of its cells in that batch.
select key, prefix, code, (first_cell - {{ batch.first_cell }})::{{ "uinteger" if batch.cells < 2 ** 32 else "ubigint" }} % {{ batch.cells }} as row_start
from {{ cells }}
where batch = {{ batch.number }} and code > 0
    {% if leaders %}
    and key in (select key from {{ leaders }})
    {% endif %}
