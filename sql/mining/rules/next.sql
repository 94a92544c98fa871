-- One row a rule with one more item in its consequent. Items move in falling order, so each choice comes once.
{% from "measures.sql" import confidence %}
select
    rules.itemset_id,
    rules.support_count,
    movers.last_moved,
    xor(rules.consequent_key, movers.item_key) as consequent_key,
    antecedents.itemset_id as antecedent_id,
    antecedents.key as antecedent_key,
    antecedents.support_count as antecedent_count
from {{ level }} as rules
join {{ movers }} as movers on rules.itemset_id = movers.itemset_id and rules.last_moved > movers.last_moved
join {{ model.itemsets }} as antecedents on xor(rules.antecedent_key, movers.item_key) = antecedents.key
where {{ confidence("rules.support_count", "antecedents.support_count") }} >= {{ min_confidence | literal }}
{% if limit %}
limit {{ limit }}
{% endif %}
