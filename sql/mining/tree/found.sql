-- One row a node, with only what the answer needs of it.
select key, segment_id, size, last_item, support_count, spare
from {{ nodes }}
