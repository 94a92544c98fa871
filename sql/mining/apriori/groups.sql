-- One row a group of bitmaps, with the length of its longest in whole bytes' worth of bits, and its size.
select bitmap_group, (max(support_count) + 7) // 8 * 8 as bits, sum(bytes) as bytes
from {{ leaders }}
group by all
order by bitmap_group
