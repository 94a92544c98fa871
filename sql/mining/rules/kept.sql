-- One row a rule of one level whose antecedent is allowed.
{% from "measures.sql" import lift %}
with consequents as (
    select itemsets.itemset_id, itemsets.segment_id, itemsets.support_count, segments.baskets, itemsets.key
    from {{ model.itemsets }} as itemsets
    join {{ model.segments }} as segments using (segment_id)
    where itemsets.size = {{ size }}
)

select
    consequents.segment_id,
    {{ lift("rules.support_count::double", "rules.antecedent_count::double", "consequents.support_count", "consequents.baskets") }} as lift,
    rules.itemset_id,
    rules.antecedent_id,
    consequents.itemset_id as consequent_id
from {{ level }} as rules
join consequents on rules.consequent_key = consequents.key
where true
    {% if shape.max_antecedent %}
    and rules.antecedent_id in (select itemset_id from {{ model.itemsets }} where size <= {{ shape.max_antecedent }})
    {% endif %}
    {% if shape.antecedent %}
    and rules.antecedent_id in ({% with only = shape.antecedent, without = none %}{% include "mining/within.sql" %}{% endwith %})
    {% endif %}
