-- One row a prefix, with a bit for the code of each of its open children.
-- Past {{ width }} codes several share a bit. That lets a few through that are not wanted; counting drops them.
select prefix, max(code) as last_code, bitstring_agg(code::integer % {{ width }}, 0, {{ width - 1 }}) as wanted
from {{ children }}
where open
group by prefix
