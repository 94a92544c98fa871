-- One row: how many items there are up to each segment's last frequent code.
select coalesce(sum(last_code + 1::bigint), 0) as items from {{ last_codes }}
