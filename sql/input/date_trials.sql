-- One row, with an entry for each way to read the values as dates.
select [
    {% for key in keys %}
    {
        misfits: count(*) filter ({{ key }} is null),
        misfit: min(value) filter ({{ key }} is null),
        differing: min(value) filter ({{ key }} != {{ keys[0] }})
    },
    {% endfor %}
]
from {{ values }}
