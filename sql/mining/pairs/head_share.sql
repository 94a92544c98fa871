-- One row: the share of the frequent items' lines that the commonest ones have, which fit a mask as they are.
{% from "mining/fpgrowth/bits.sql" import width %}
select coalesce(sum(support_count) filter (code < {{ width }}) / sum(support_count), 1) as share
from {{ singles }}
