-- One row a code, the commonest first, as it stands in the average segment.
select
    sum(singles.support_count) / any_value(totals.segments) as support_count,
    any_value(totals.baskets) as baskets,
    any_value(totals.min_count) as min_count
from {{ singles }} as singles,
    (select count(*) as segments, avg(support_count) as baskets, avg(min_count) as min_count from {{ roots }}) as totals
where singles.open
group by singles.code
order by 1 desc
