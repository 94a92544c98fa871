-- One row a node with a wide family, with a bit for each code that it wants.
-- Past {{ width }} codes several share a bit. That lets a few through that are not wanted; counting drops them.
with filters as (
    select prefix as key, bitstring_agg(code::integer % {{ width }}, 0, {{ width - 1 }}) as wanted
    from {{ children }}
    group by prefix
)

select families.key, families.prefix, families.code, filters.wanted
from {{ families }} as families
join filters using (key)
