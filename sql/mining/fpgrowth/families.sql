-- One row a node with two or more open children, and what its projected database must keep of a basket.
-- Up to 63 children fit a mask: those with a code below 63 (the head) keep it as their bit, and the rest
-- (the tail) take the free bits. A wider family keeps lists, and a filter of the codes that it wants.
{% from "mining/fpgrowth/bits.sql" import bit, width %}
with gathered as (
    select
        prefix as key,
        count(*) > {{ width }} as wide,
        bit_or(case when code < {{ width }} then {{ bit("code") }} else 0 end) as head,
        count(*) filter (code >= {{ width }}) > 0 as has_tail
    from {{ children }}
    where open
    group by prefix
    having count(*) > 1
)

select gathered.*, nodes.prefix, nodes.code
from gathered
join {{ nodes }} as nodes using (key)
