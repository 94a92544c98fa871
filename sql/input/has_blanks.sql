-- One row: for each text column, whether any value is blank.
-- Blank text sorts before "!" or among the Unicode spaces, and a table skips the blocks that hold neither.
{% import "input/macros.sql" as m %}
select
    {% for column in columns %}
    {% for low, high in [("''", "'!'"), ("chr(160)", "chr(12289)")] %}
    {{ "or " if not loop.first }}exists (
        from {{ m.source(scan) }}
        where {{ m.plain(column) }} >= {{ low }} and {{ m.plain(column) }} < {{ high }}
            and {{ m.is_blank(column ~ "::varchar") }}
    ){{ "," if loop.last }}
    {% endfor %}
    {% endfor %}
