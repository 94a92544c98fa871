-- One row an item of a rule, with the side that it stands on.
{% from "store/parts.sql" import segment %}
with sides as (
    select rule_id, 'antecedent' as side, antecedent_id as itemset_id from {{ model.rules }}
    union all
    select rule_id, 'consequent' as side, consequent_id as itemset_id from {{ model.rules }}
)

select
{{ segment(model) }}    sides.rule_id as rule_id,
    sides.side as side,
    members.item_id as item_id,
    items.item{{ model.plain("item") }} as item
from ({% include "mining/members.sql" %}) as members
join {{ model.items }} as items using (segment_id, item_id)
{% if model.segmented %}
join {{ model.segments }} as segments using (segment_id)
{% endif %}
join sides using (itemset_id)
