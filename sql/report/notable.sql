-- One row a rule that may be shown, in the form of a stored rule, with its place among its segment's.
{% from "report/weight.sql" import weight %}
with simplest_then as (
    select itemsets.segment_id, min(consequents.size) as size, count(*) <= {{ most }} as all_fit
    from {{ rules }} as rules
    join {{ model.itemsets }} as itemsets using (itemset_id)
    join {{ model.itemsets }} as consequents on rules.consequent_id = consequents.itemset_id
    where itemsets.segment_id in {{ segments | literal }}
    group by all
),

-- Most rules of a large model only deal the same items out to the two sides in another way.
weighed as (
    select
        itemsets.segment_id,
        rules.rule_id,
        rules.itemset_id,
        rules.antecedent_id,
        rules.consequent_id,
        rules.confidence,
        {{ weight("rules.support_count", "rules.lift") }} / ((itemsets.size - 1) * consequents.size) as weight
    from {{ rules }} as rules
    join {{ model.itemsets }} as itemsets using (itemset_id)
    join {{ model.itemsets }} as consequents on rules.consequent_id = consequents.itemset_id
    join simplest_then on itemsets.segment_id = simplest_then.segment_id
    where consequents.size = simplest_then.size or simplest_then.all_fit
),

-- As with seats in D'Hondt's method, the kth rule of an itemset counts a kth, and so does that of a consequent.
-- That spreads the places over many products.
by_itemset as (
    select * replace (
        least(weight, weight / row_number() over (partition by itemset_id order by confidence desc, rule_id)) as weight
    )
    from weighed
),

by_consequent as (
    select * replace (
        least(weight, weight / row_number() over (partition by consequent_id order by weight desc, rule_id)) as weight
    )
    from by_itemset
)

select
    rule_id,
    itemset_id,
    antecedent_id,
    consequent_id,
    row_number() over (partition by segment_id order by weight desc, rule_id) as place
from by_consequent
qualify place <= {{ candidates }}
