-- One row a coded line, each shard's together, so that a shard is read without the others.
select * from {{ coded }} order by shard_key
