-- One row a frequent pair, with a bitmap of the baskets that hold it, and that bitmap's fold.
-- Baskets are numbered anew within the pair's rarer item, so a bitmap is only as long as that item's count.
{% from "mining/apriori/fold.sql" import folded %}
with numbered as (
    select row_start, last_partner, codes, (row_number() over (partition by row_start) - 1)::integer as tid
    from {{ occurrences }}
),

lines as (
    select row_start + partner as cell, tid
    from (select row_start, last_partner, tid, unnest(codes) as partner from numbered)
    where partner <= last_partner
),

pairs as not materialized (
    select pairs.*, leaders.row_start + pairs.code as cell, (leaders.support_count + 7) // 8 as bytes
    from {{ pairs }} as pairs
    join {{ leaders }} as leaders on pairs.prefix = leaders.key
    where pairs.open
),

bitmaps as (
    select cell, bitstring_agg(tid, 0, {{ bits - 1 }}) as tids, {{ folded("tid") }}
    from lines
    join (select cell from pairs) using (cell)
    group by cell
)

select * exclude (cell, bytes) replace ((tids::blob)[:bytes]::bit as tids)
from bitmaps
join pairs using (cell)
