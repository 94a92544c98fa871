-- One row a basket of a wide family's projected database: still a list, of the wanted codes alone.
select prefix, codes
from (
    select
        key as prefix,
        list_filter(codes, lambda c: c < code and get_bit(wanted, c::integer % {{ width }}) = 1) as codes
    from {{ occurrences }}
)
where len(codes) > 1
