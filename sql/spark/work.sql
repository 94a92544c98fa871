-- One row an item that may begin longer itemsets, the costliest first. Its work is estimated as the size of
-- its projected database: its baskets, times the commoner items that a basket holds on average.
select
    singles.key,
    singles.support_count
        * (sum(singles.support_count) over commoner - singles.support_count + 1)
        / roots.support_count as work
from {{ singles }} as singles
join {{ roots }} as roots on singles.prefix = roots.key
where singles.open
window commoner as (partition by singles.prefix order by singles.code)
order by work desc, singles.key
