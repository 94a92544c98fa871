-- One row a rule: whether a simpler rule says as much.
{% with rules = model.rules, quick = false %}
{% include "questions/choosing/redundancy/rules.sql" %}
{% endwith %}
