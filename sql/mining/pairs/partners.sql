-- One row: how many lower codes stand beside a code in these baskets, on average.
select coalesce(sum(len(codes) * (len(codes) - 1)) / (2 * nullif(sum(len(codes)), 0)), 0) as partners
from {{ baskets }}
