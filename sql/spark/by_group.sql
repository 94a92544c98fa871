-- One row a basket of a group, each group's together. A single item begins nothing longer.
select * from {{ dealt }} where len(codes) > 1 order by group_id
