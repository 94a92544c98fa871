-- One row a path of a narrow family's projected database, made from baskets that are lists.
-- A basket's head is already in place, so it takes one AND. Each code of the tail is looked for in the list.
{% from "mining/fpgrowth/bits.sql" import bit, mask_of, width %}
with baskets as (
    select prefix, codes, {{ mask_of("codes") }} as head
    from {{ baskets }}
),

lines as (
    select families.key, lines.head & families.head as head, families.tail, lines.codes
    from (select *, unnest(codes) as code from baskets) as lines
    join (select *, len(tail) as tails from {{ families }} where not wide) as families using (prefix, code)
    where bit_count(lines.head & families.head) + families.tails > 1
)

select
    key as prefix,
    case
        when len(tail) = 0 then head
        else head | list_bit_or(list_transform(tail, lambda c, place: list_contains(codes, c)::bigint * {{ bit(width ~ " - place") }}))
    end as mask,
    count(*) as weight
from lines
group by prefix, mask
-- The children themselves are counted already. The count keeps this test here, where a mask is made only once.
having count(*) * bit_count(mask) > count(*)
-- A family's paths stand together, so that projecting them works within the processor's cache.
order by prefix
