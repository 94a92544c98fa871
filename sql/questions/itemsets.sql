-- One row an itemset that passes the filters.
{% from "store/parts.sql" import itemsets %}
select *
from ({{ itemsets(model, kind, spelling) }})
where true
    {% if segment is not none %}
    and segment::varchar in {{ segment | literal }}
    {% endif %}
{% if limit or spelling != "id" %}
order by itemset_id
{% endif %}
{% if limit %}
limit {{ limit }}
{% endif %}
