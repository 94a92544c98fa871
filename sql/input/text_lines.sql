-- One row a line of a file, unsplit: the delimiter is a run of control characters that no text holds.
select line, coalesce(text, '') as text
from read_csv(
    {{ path | literal }},
    columns = { text: 'varchar' },
    delim = e'\x1f\x1e\x1d', quote = '', escape = '', header = false,
    auto_detect = false, strict_mode = true, hive_partitioning = false, compression = 'none',
    max_line_size = 16_000_000, buffer_size = 32_000_000,
    store_rejects = true, rejects_table = '{{ rejects }}', rejects_scan = '{{ rejects }}_scans', rejects_limit = 1000
) with ordinality as file(text, line)
where line > {{ header_lines }}
