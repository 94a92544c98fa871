-- One row an item of one group.
select key from {{ leaders }} where group_id = {{ group }}
