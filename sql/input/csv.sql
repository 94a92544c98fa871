-- One row a row of the files, as trimmed text. Every option is stated, since the sniffer drops and retypes rows.
{% import "input/macros.sql" as m %}
{% for (delimiter, has_header, fields), paths in groups.items() %}
select
    {% for column in columns %}
    {% if padding.name == "SPACES" %}
    case
        when prefix(file.{{ column }}, ' ') or suffix(file.{{ column }}, ' ') then nullif(trim(file.{{ column }}), '')
        else file.{{ column }}
    end as {{ column }},
    {% elif padding.name == "ANY" %}
    case
        -- The reader sees a quote after one space, but not after more, as in aligned columns.
        when prefix(file.{{ column }}, '  ') and trim(file.{{ column }}) like '"%"'
            then nullif(trim(replace(trim(file.{{ column }})[2:-2], '""', '"')), '')
        else {{ m.trimmed("file." ~ column) }}
    end as {{ column }},
    {% else %}
    {{ column }},
    {% endif %}
    {% endfor %}
from read_csv(
    {{ paths | literal }},
    columns = { {% for field in fields %}{{ field }}: 'varchar', {% endfor %} },
    delim = {{ delimiter | literal }}, quote = '"', escape = '"', header = {{ has_header }},
    auto_detect = false, strict_mode = true, hive_partitioning = false, compression = 'none',
    store_rejects = true, rejects_table = '{{ rejects }}', rejects_scan = '{{ rejects }}_scans', rejects_limit = 1000
) as file
{% if fields | length == 1 %}
where file.c0 is not null  -- With one column, a blank line comes as a row.
{% endif %}
{{ "union all" if not loop.last }}
{% endfor %}
