-- One row a node and a sibling that may extend it: one that is commoner under their prefix, or as common
-- with a lower code.
{% from "mining/fpgrowth/bits.sql" import bit %}
select
    nodes.key,
    nodes.prefix,
    nodes.min_count,
    {{ bit("nodes.code") }} as own_bit,
    siblings.item_id,
    siblings.code,
    {{ bit("siblings.code") }} as bit
from {{ nodes }} as nodes
join {{ nodes }} as siblings
    on nodes.prefix = siblings.prefix
    and nodes.support_count * 64 - nodes.code < siblings.support_count * 64 - siblings.code
where nodes.open and siblings.open
    {% if nodes.leaders %}
    and nodes.key in (select key from {{ nodes.leaders }})
    {% endif %}
    {% if parts > 1 %}
    and nodes.key % {{ parts }} = {{ part }}
    {% endif %}
