-- One row an item that is the rarer side of two or more frequent pairs, with the group in which their bitmaps
-- are built. The bitmaps of a group have about one length, and together fit the budget.
-- Within a group, `row_start` plus a partner's code is a small number for the pair, which is quick to look up.
with leaders as (
    select prefix as key, count(*) as pairs, max(code) as last_partner
    from {{ pairs }}
    where open
    group by prefix
    having count(*) > 1
),

sized as (
    select
        items.key,
        items.prefix,
        items.code,
        items.support_count,
        last_partner,
        ceil(log(8, greatest(support_count, 4096))) as size_class,
        pairs * pow(8, size_class) / 8 as bytes
    from leaders
    join {{ items }} as items using (key)
),

split as (
    select *, floor(sum(bytes) over (partition by size_class order by key) / {{ budget }}) as part
    from sized
)

select
    * exclude (size_class, part),
    dense_rank() over (order by size_class, part) as bitmap_group,
    (sum(last_partner + 1::bigint) over (partition by size_class, part order by key) - last_partner - 1)::bigint as row_start
from split
