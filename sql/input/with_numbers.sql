-- One row an order line, with its numeric columns as DOUBLE.
{% import "input/macros.sql" as m %}
select * replace (
    {% for name, mark in marks.items() %}
    nullif({{ m.number(name | identifier, mark) }}, 'nan'::double) as {{ name | identifier }}{{ "," if not loop.last }}
    {% endfor %}
)
from {{ lines }}
