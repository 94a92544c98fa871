-- One row a basket that holds the antecedent of a rule whose orders were last asked for.
select * from {{ model.table("keys_orders") }}
