-- One row a node and a basket that holds it.
select nodes.*, lines.codes
from (select *, unnest(codes) as code from {{ baskets }}) as lines
join {{ nodes }} as nodes on lines.code = nodes.code % {{ width }}{{ " and lines.prefix = nodes.prefix" if prefixes > 1 }}
