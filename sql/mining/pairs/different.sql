-- One row: about how many different baskets there are.
select approx_count_distinct(hash(prefix, list_bit_xor(list_transform(codes, lambda code: hash(code + 1::bigint))))) as different
from {{ baskets }}
