-- One row an item that may begin longer itemsets, with its group, and the last code that those can hold.
-- A search extends an item by lower codes, or by higher counts. `reach` serves both, and any way to break ties.
select
    key,
    segment_id,
    code,
    groups.group_id::bigint as group_id,
    greatest(code, max(code) over (partition by segment_id order by support_count desc))::bigint as reach
from {{ singles }}
join {{ groups }} as groups using (key)
