-- One row a frequent pair, with a bitmap of the baskets that hold it.
-- Baskets are numbered anew within the pair's rarer item, so a bitmap is only as long as that item's count.
with numbered as (
    select key, last_partner, codes, (row_number() over (partition by key) - 1)::integer as tid
    from {{ occurrences }}
),

lines as (
    select key, tid, partner
    from (select key, last_partner, tid, unnest(codes) as partner from numbered)
    where partner <= last_partner
),

bitmaps as (
    select pairs.key, bitstring_agg(lines.tid, 0, {{ bits - 1 }}) as tids
    from lines
    join (select * from {{ pairs }} where open) as pairs on lines.key = pairs.prefix and lines.partner = pairs.code
    group by pairs.key
)

select pairs.*, (bitmaps.tids::blob)[:(leaders.support_count + 7) // 8]::bit as tids
from bitmaps
join {{ pairs }} as pairs using (key)
join {{ leaders }} as leaders on pairs.prefix = leaders.key
