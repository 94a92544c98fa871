-- One row a segment, by its name as text.
select segment::varchar as name, segment_id from {{ segments }} order by segment_id
