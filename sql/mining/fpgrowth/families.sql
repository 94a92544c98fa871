-- One row a node with two or more open children, and what its projected database must keep of a basket.
-- Up to 63 children fit a mask. Those with low codes (the head) keep them as their bits, and the others (the
-- tail) take the last bits, counted from the end. A wider family keeps lists.
{% from "mining/fpgrowth/bits.sql" import mask_of, width %}
with gathered as (
    select prefix as key, count(*) > {{ width }} as wide, list_reverse_sort(list(code)) as codes
    from {{ children }}
    where open
    group by prefix
    having count(*) > 1
)

select
    key,
    nodes.prefix,
    nodes.code,
    wide,
    list_filter(codes, lambda c, place: c > {{ width }} - place) as tail,
    {{ mask_of("codes[len(tail) + 1:]") }} as head
from gathered
join {{ nodes }} as nodes using (key)
