-- One row: the number of baskets in all segments.
select sum(baskets)::bigint as baskets from {{ segments }}
