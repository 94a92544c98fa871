-- One row: how many different keys the itemsets have. Zero is the key of the empty itemset.
select count(distinct key) as keys from {{ keyed }} where key != 0
