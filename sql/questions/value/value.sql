-- One row a rule: the money in its baskets, and an estimate of what the baskets that miss it would bring.
{% from "store/parts.sql" import counted, segment %}
{% set amounts = model.table("amounts") %}
with counted as not materialized (
    {{ counted(model, rules | default(model.rules)) | trim | indent(4) }}
),

wholes as (
    select itemset_id, min(total) as basket_value, sum(amount) as rule_value from {{ amounts }} group by itemset_id
),

-- A blank amount is unknown, not free: an item's mean is over the baskets that give one.
consequents as (
    select
        counted.rule_id,
        sum(amounts.amount) as consequent_value,
        sum(amounts.amount / nullif(amounts.priced, 0)) as mean_value
    from counted
    join {{ amounts }} as members on counted.consequent_id = members.itemset_id
    join {{ amounts }} as amounts on counted.itemset_id = amounts.itemset_id and members.item_id = amounts.item_id
    group by counted.rule_id
)

select
{{ segment(model, "counted") }}    rule_id as rule_id,
    basket_value as basket_value,
    rule_value as rule_value,
    consequent_value as consequent_value,
    antecedent_count - support_count as missed_baskets,
    (antecedent_count - support_count) * mean_value as missed_value
from counted
join wholes using (itemset_id)
join consequents using (rule_id)
