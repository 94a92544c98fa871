-- One row a basket: a line of a text file, split into its items.
{% import "input/macros.sql" as m %}
with spaced as (
    select {{ "replace(text, chr(9), ' ')" if delimiter == " " else "text" }} as text
    from {{ lines }}
    where text != ''
),

fields as (
    select case
        when contains(text, '"') then list_transform(
            regexp_extract_all(text || {{ delimiter | literal }}, {{ field | literal }}),
            lambda field: case
                when ltrim(field) like '"%' then replace(trim(field[:-2])[2:-2], '""', '"')
                else field[:-2]
            end
        )
        else string_split(text, {{ delimiter | literal }})
    end as fields
    from spaced
),

cells as (
    select list_transform(fields, lambda field: {{ m.trimmed("field") if padded else "nullif(field, '')" }}) as cells from fields
),

baskets as (
    select
        {% for column, position in kept.items() %}
        cells[{{ position + 1 }}] as {{ column }},
        {% endfor %}
        {% if others %}
        list_filter(cells, lambda cell, place: place - 1 not in {{ others | literal }}) as cells
        {% else %}
        cells
        {% endif %}
    from cells
)

select
    * exclude (cells),
    {{ before }} + row_number() over () as number,
    list_filter(
        {% if separator %}
        flatten(list_transform(cells, lambda cell: {{ m.split("cell", separator) }})),
        {% else %}
        cells,
        {% endif %}
        lambda item: item is not null
    ) as items
from baskets
