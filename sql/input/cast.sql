-- One row a row of a DataFrame, with the columns that came as text back in their own types.
select * replace (
    {% for column, type in casts.items() %}
    {{ column }}::{{ type }} as {{ column }}{{ "," if not loop.last }}
    {% endfor %}
)
from {{ name }}
