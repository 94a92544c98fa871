-- One row a basket, with an item column=value for each cell that is not blank. A binned number gives its range.
{% import "input/macros.sql" as m %}
select
    {% for column in kept %}
    {{ column }},
    {% endfor %}
    row_number() over () as number,
    list_filter([
        {% for name, column, bins in attributes %}
        {% if bins %}
        {{ (name ~ "=") | literal }} || case
            {% for top, label in bins.ranges %}
            when {{ m.number(column, bins.mark) }} <= {{ top | literal }} then {{ label | literal }}
            {% endfor %}
        end,
        {% else %}
        {{ (name ~ "=") | literal }} || {{ column if scan.clean else m.as_text(column) }},
        {% endif %}
        {% endfor %}
    ], lambda item: item is not null) as items
from {{ m.source(scan) }}
