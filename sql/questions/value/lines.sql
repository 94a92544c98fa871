-- One row a line of a basket, sorted into batches of whole baskets. What is no finite number is a blank amount.
select
    (hash(hash(lines.basket)) % {{ batches }})::integer as batch,
    lines.basket,
    {{ "segments.segment_id" if segmented else "1" }} as segment_id,
    lines.item{{ "::varchar" if taxonomy }} as line_item,
    case when isfinite(lines.value) then lines.value end as amount
from {{ lines }} as lines
{% if segmented %}
join {{ model.segments }} as segments on lines.segment is not distinct from segments.segment
{% endif %}
where lines.basket is not null
{% if batches > 1 %}
order by batch
{% endif %}
