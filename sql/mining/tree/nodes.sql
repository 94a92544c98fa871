-- One row a node of the search tree: a frequent itemset, made of a prefix and one more item.
--
-- An item that is in every basket of its prefix is a perfect extension: it changes no count below that
-- prefix. Its node is a leaf, and its siblings carry it in `spare` to be multiplied out at the end. So a
-- node stands for its own itemset plus any choice of its spare items.
{% from "mining/keys.sql" import item_key %}
with frequent as materialized (
    select
        xor(counted.prefix, {{ item_key("counted.item_id", salt) }}) as key,
        counted.*,
        parents.segment_id,
        parents.min_count,
        parents.size + 1 as size,
        greatest(parents.last_item, counted.item_id) as last_item,
        parents.spare,
        counted.support_count = parents.support_count as unchanged
    from {{ counted }} as counted
    join {{ parents }} as parents on counted.prefix = parents.key
    {% if related %}
    -- The candidate's item was tested against the prefix's earlier items when it became a sibling.
    anti join {{ related }} as related on parents.item_id = related.item_id and counted.item_id = related.other_id
    {% endif %}
    {% if guide %}
    semi join {{ guide }} as guide on xor(counted.prefix, {{ item_key("counted.item_id", salt) }}) = guide.key
    {% endif %}
    where counted.support_count >= parents.min_count
),

perfect as (
    -- The cut keeps the lists short. Items past it are searched like any other.
    select prefix, list(item_id)[:{{ most_spare }}] as item_ids
    from frequent
    where unchanged{{ " and false" if not most_spare }}
    group by prefix
)

select
    frequent.* exclude (spare, unchanged),
    not coalesce(list_contains(perfect.item_ids, item_id), false) as open,
    case
        when perfect.item_ids is null then spare
        when open then spare || perfect.item_ids
        else spare || perfect.item_ids[:list_position(perfect.item_ids, item_id) - 1]
    end as spare
from frequent
left join perfect using (prefix)
