-- One row: all baskets, as the one segment.
select 1 as segment_id, null::varchar as segment, {{ baskets }}::bigint as baskets
