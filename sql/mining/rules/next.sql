-- One row a rule with one more item in its consequent. Items move in falling order, so each choice comes once.
{% from "measures.sql" import confidence %}
select
    rules.itemset_id,
    rules.support_count,
    movers.last_moved,
    {{ "rules.barred_moved + movers.barred_moved as barred_moved," if shape.antecedent }}
    xor(rules.consequent_key, movers.item_key) as consequent_key,
    antecedents.itemset_id as antecedent_id,
    antecedents.key as antecedent_key,
    antecedents.support_count as antecedent_count
from {{ level }} as rules
join {{ movers }} as movers on rules.itemset_id = movers.itemset_id and rules.last_moved > movers.last_moved
join {{ model.itemsets }} as antecedents on xor(rules.antecedent_key, movers.item_key) = antecedents.key
where {{ confidence("rules.support_count", "antecedents.support_count") }} >= {{ min_confidence | literal }}
    -- The items that have been passed over stay in the antecedent for good.
    {% if shape.max_antecedent %}
    and movers.above - {{ size }} <= {{ shape.max_antecedent }}
    {% endif %}
    {% if shape.antecedent %}
    and movers.barred_above = rules.barred_moved
    {% endif %}
{% if limit %}
limit {{ limit }}
{% endif %}
