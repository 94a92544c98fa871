-- One row a segment that has a frequent item, with the last code that is frequent in it.
-- Codes follow the number of lines, so a lower code is frequent too, unless its lines were mostly repeats.
select segment_id, max(code) as last_code
from {{ items }}
join {{ segments }} using (segment_id)
where support_count >= min_count
group by segment_id
