-- One row a node and a basket that holds it. By the code alone, DuckDB looks a node up in an array.
select nodes.*, lines.codes
from (select *, unnest(codes) as code from {{ baskets }}) as lines
join {{ nodes }} as nodes using ({{ "prefix, " if prefixes > 1 }}code)
