-- One row: how many itemsets there are, and how many items they hold in all.
select count(*) as itemsets, coalesce(sum(size), 0) as members from {{ itemsets }}
