-- The rows of the tree or of its header table, in order.
select * from {{ rows }}
{% if segments %}
where segment::varchar in {{ segments | literal }}
{% endif %}
order by {{ order }}
