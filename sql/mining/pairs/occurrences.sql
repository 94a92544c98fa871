-- One row a node and a basket that holds it.
select nodes.*, lines.* exclude (prefix, code)
from (select *, unnest(codes) as code from {{ baskets }}) as lines
join {{ nodes }} as nodes using (prefix, code)
