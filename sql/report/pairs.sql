-- One row a frequent pair among the items that have a segment's most notable pairs, the most notable first.
{% from "measures.sql" import lift %}
{% from "report/weight.sql" import weight %}
with items as (
    select * from {{ model.items }} where level is null and segment_id in {{ segments | literal }}
),

pairs as materialized (
    select
        pairs.segment_id,
        firsts.item_id as first_id,
        seconds.item_id as second_id,
        pairs.support_count,
        {{ lift("pairs.support_count::double", "firsts.support_count::double", "seconds.support_count", "segments.baskets") }} as lift,
        {{ weight("pairs.support_count", "lift") }} as weight
    from {{ model.itemsets }} as pairs
    join {{ model.itemsets }} as parents on pairs.parent_id = parents.itemset_id
    join items as firsts on pairs.segment_id = firsts.segment_id and parents.item_id = firsts.item_id
    join items as seconds on pairs.segment_id = seconds.segment_id and pairs.item_id = seconds.item_id
    join {{ model.segments }} as segments on pairs.segment_id = segments.segment_id
    where pairs.size = 2
),

chosen as (
    select segment_id, item_id, items.item::varchar as item
    from (
        select segment_id, item_id, max(weight) as weight
        from (select segment_id, unnest([first_id, second_id]) as item_id, weight from pairs)
        group by all
    )
    join items using (segment_id, item_id)
    qualify row_number() over (partition by segment_id order by weight desc, item_id) <= {{ most }}
)

select pairs.segment_id, firsts.item as first, seconds.item as second, pairs.support_count, pairs.lift
from pairs
join chosen as firsts on pairs.segment_id = firsts.segment_id and pairs.first_id = firsts.item_id
join chosen as seconds on pairs.segment_id = seconds.segment_id and pairs.second_id = seconds.item_id
order by pairs.weight desc, pairs.first_id, pairs.second_id
