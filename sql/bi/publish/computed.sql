-- The rows of a view, from the table that they were computed into.
select
{% for column in columns %}
    {{ column | identifier }} as {{ column | identifier }}{{ "," if not loop.last }}
{% endfor %}
from {{ table }}
