-- One row a path of a narrow family's projected database, made from baskets that are lists.
-- Most baskets need one AND: their head is already in place. The few that also hold part of the tail are
-- found apart, and moved: taken from the path of their head, and added to their full path.
{% from "mining/fpgrowth/bits.sql" import bit, mask_of, width %}
with baskets as {{ "materialized" if with_tail }} (
    select prefix, row_id, codes, {{ mask_of("codes") }} as head
    from {{ baskets }}
    {% if parts > 1 %}
    where row_id // 256 % {{ parts }} = {{ part }}
    {% endif %}
),

heads as (
    select families.key, lines.head & families.head as mask
    from (select prefix, head, unnest(codes) as code from baskets where bit_count(head) > 1) as lines
    join (select * from {{ families }} where not wide) as families using (prefix, code)
),

{% if with_tail %}
tail_pairs as (
    select families.key, lines.row_id, lines.head & families.head as head, lines.code, unnest(lines.tail) as partner
    from (
        select *, unnest(tail) as code
        from (
            select prefix, row_id, head, list_filter(codes, lambda c: c >= {{ width }}) as tail
            from baskets
            where len(codes) - bit_count(head) > 1
        )
    ) as lines
    join (select * from {{ families }} where not wide and has_tail) as families using (prefix, code)
),

moved as (
    select pairs.key, pairs.head, bit_or({{ bit("children.code") }}) as tail
    from (select * from tail_pairs where partner < code) as pairs
    join (select * from {{ children }} where list_code >= {{ width }}) as children
        on pairs.key = children.prefix and pairs.partner = children.list_code
    group by pairs.key, pairs.row_id, pairs.head
),

{% endif %}
weighted as (
    select key, mask, 1 as weight from heads
    {% if with_tail %}
    union all
    select key, unnest([head, head | tail]), unnest([-1, 1]) from moved
    {% endif %}
)

select key as prefix, mask, sum(weight)::bigint as weight
from weighted
where bit_count(mask) > 1  -- The children themselves are counted already.
group by all
having sum(weight) > 0
