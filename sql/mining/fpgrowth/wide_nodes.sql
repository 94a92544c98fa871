-- One row a node with a wide family.
select key, prefix, code from {{ families }} where wide
