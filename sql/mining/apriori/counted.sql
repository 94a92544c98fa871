-- One row a candidate: two itemsets that differ in their last item alone, joined.
-- The baskets that hold it are the AND of their bitmaps, so one self-join both generates and counts.
{% from "mining/apriori/fold.sql" import most_shared %}
select
    rarer.key as prefix,
    commoner.item_id,
    commoner.code,
    bit_count(rarer.tids & commoner.tids) as support_count,
    rarer.tids & commoner.tids as tids
from {{ spread }} as rarer
join {{ level }} as commoner
    on rarer.prefix = commoner.prefix
    and (rarer.support_count << 32) - rarer.code < (commoner.support_count << 32) - commoner.code
where rarer.open and commoner.open
    {% if level.size == 2 %}
    and {{ most_shared("rarer", "commoner") }} >= rarer.min_count
    {% endif %}
    {% if parts > 1 %}
    and rarer.key % {{ parts }} = {{ part }}
    {% endif %}
