-- One row a node of one batch.
select * from {{ batches }} where batch = {{ batch }}
