-- One row: a model's format and its record.
select {{ format }} as format_version, {{ record | literal }} as record
