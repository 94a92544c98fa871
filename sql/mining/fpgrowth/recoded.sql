-- One row an open child in a narrow family, with a bit as its code.
{% from "mining/fpgrowth/bits.sql" import bit, width %}
with narrow as (
    select key, case when has_tail then list_filter(range({{ width }}), lambda place: head & {{ bit("place") }} = 0) end as free_bits
    from {{ families }}
    where not wide
)

select
    children.* exclude (code),
    children.code::uinteger as list_code,
    case
        when children.code < {{ width }} then children.code
        else narrow.free_bits[row_number() over (partition by children.prefix order by children.code desc)]
    end::usmallint as code
from {{ children }} as children
join narrow on children.prefix = narrow.key
where children.open
