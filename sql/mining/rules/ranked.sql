-- One row a rule as it is stored, numbered by falling lift and then falling support.
{% if sorted %}
select ({{ after }} + row_number() over ())::integer as rule_id, * from {{ sorted }}
{% else %}
select 0 as rule_id, 0 as itemset_id, 0 as antecedent_id, 0 as consequent_id where false
{% endif %}
