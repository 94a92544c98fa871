-- One row a size and a number of spare items: how many such itemsets are confident even beside the commonest
-- item, and so are confident however they are split.
{% from "measures.sql" import confidence %}
select size, {{ "len(spare)" if spare else "0" }} as spare_items, count(*) as itemsets
from {{ itemsets }}
join (select segment_id, max(support_count) as most from {{ items }} group by all) using (segment_id)
where {{ confidence("support_count", "most") }} >= {{ min_confidence | literal }}
group by all
