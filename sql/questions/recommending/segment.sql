-- One row: one of the segments.
select * from {{ segments }} where segment_id = {{ segment_id }}
