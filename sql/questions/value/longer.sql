-- One row a basket and an itemset of this size that it holds, with the money on each of the itemset's items.
select
    parents.basket_id,
    nodes.itemset_id,
    nodes.item_id,
    nodes.has_children,
    {% for place in range(1, size) %}
    parents.amount_{{ place }},
    {% endfor %}
    contents.amount_1 as amount_{{ size }},
    parents.total
from (select * from {{ parents }} where has_children) as parents
join {{ contents }} as contents on parents.basket_id = contents.basket_id and parents.item_id < contents.item_id
join (select * from {{ nodes }} where size = {{ size }}) as nodes
    on parents.itemset_id = nodes.parent_id and contents.item_id = nodes.item_id
