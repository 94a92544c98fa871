-- One row a basket that holds two or more codes which may be frequent: the database of the empty prefix.
select prefix, codes
from (
    select roots.key as prefix, list_filter(baskets.codes, lambda code: code <= {{ last_code }}) as codes
    from {{ baskets }} as baskets
    join {{ roots }} as roots using (segment_id)
)
where len(codes) > 1
