-- One row a basket of a prefix's database: the codes that may extend the prefix.
select
    filters.prefix,
    list_filter(
        baskets.codes,
        lambda c: c <= filters.last_code and get_bit(filters.wanted, c::integer % {{ width }}) = 1
    ) as codes
from {{ baskets }} as baskets
join {{ filters }} as filters on baskets.key = filters.prefix
