-- One row one of a segment's commonest items. Categories would crowd them out, so they are left out.
{% from "measures.sql" import support %}
select segment_id, item::varchar as item, support_count, {{ support("support_count::double", "segments.baskets") }} as support
from {{ model.items }} as items
join {{ model.segments }} as segments using (segment_id)
where level is null and segment_id in {{ segments | literal }}
qualify row_number() over (partition by segment_id order by support_count desc, item_id) <= {{ most }}
order by support_count desc, item_id
