-- One row an item that the cart holds and the model knows.
select item_id
from {{ names }}
where text in ({{ texts | map("literal") | join(", ") or "null" }})
    {% if numbers %}
    or item in ({{ numbers | map("literal") | join(", ") }})
    {% endif %}
