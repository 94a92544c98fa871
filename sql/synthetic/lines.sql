-- One row is one generated order line, in the types that a shop's own export would have.
select *
{% if shop %}
    replace (order_date::date as order_date, amount::decimal(9, 2) as amount)
{% endif %}
from {{ source }}
