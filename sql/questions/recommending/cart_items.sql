-- One row an item that the cart holds and the model knows.
select item_id
from {{ names }}
where false
    {% for column, values in [("text", texts), ("item", numbers)] if values %}
    or {{ column }} in ({{ values | map("literal") | join(", ") }})
    {% endfor %}
