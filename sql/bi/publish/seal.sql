-- One row: when the copy was published, in UTC, and what it held then.
select {{ now | literal }}::timestamp as published_at, {{ contents | literal }} as contents
