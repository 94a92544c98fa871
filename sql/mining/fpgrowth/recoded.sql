-- One row an open child in a narrow family, with the place of its bit as its code.
{% from "mining/fpgrowth/bits.sql" import width %}
select children.* replace (coalesce({{ width }} - list_position(families.tail, children.code), children.code)::usmallint as code)
from {{ children }} as children
join {{ families }} as families on children.prefix = families.key
where children.open and not families.wide
