-- One row an item as a cart may name it, by value or by text, and an item that this puts in the cart.
select item, item::varchar as text, item_id
from ({% with cast = "" %}{% include "questions/matching/known.sql" %}{% endwith %})
