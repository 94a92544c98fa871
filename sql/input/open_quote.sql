-- One row, if any line is not a run of whole fields: the first such line.
select line
from {{ lines }}
where contains(text, '"')
    and not regexp_full_match(text || {{ delimiter | literal }}, {{ ("(?:" ~ field ~ ")*") | literal }})
order by line
limit 1
