-- One row a frequent itemset.
{% from "store/parts.sql" import itemsets %}
{{ itemsets(model, "all", "text") }}
