-- One row a frequent itemset that has no frequent superset.
{% from "store/parts.sql" import itemsets %}
{{ itemsets(model, "maximal", "text") }}
