-- One row a path of the whole database, where every frequent code fits a mask: `weight` baskets hold `mask`.
{% from "mining/fpgrowth/bits.sql" import mask_of %}
select prefix, {{ mask_of("codes") }} as mask, count(*) as weight
from {{ baskets }}
group by all
