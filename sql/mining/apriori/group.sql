-- One row an item of one group.
select key, prefix, code, support_count, last_partner, row_start from {{ leaders }} where bitmap_group = {{ group }}
