-- One row: a number that changes with a shard's counts, whatever the order of its rows.
select hash(
    (select bit_xor(hash(segment, item, support_count)) from {{ items }}),
    (select bit_xor(hash(segment, baskets)) from {{ segments }})
)::varchar as digest
