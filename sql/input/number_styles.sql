-- One row: what the values of a text column show of the way in which its numbers are written.
with texts as (
    select distinct trim({{ column }}::varchar) as value from {{ table }}
),

styles as (
    select
        value,
        regexp_full_match(value, '[+-]?((\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?|\.\d+)([eE][+-]?\d{1,2})?') as fits_point,
        regexp_full_match(value, '[+-]?((\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?|,\d+)([eE][+-]?\d{1,2})?') as fits_comma
    from texts
    where lower(value) not in {{ ([""] + missing | list) | literal }}
)

select
    avg((not fits_point and not fits_comma)::int) as odd_share,
    min(value) filter (not fits_point and not fits_comma) as no_number,
    min(value) filter (not fits_point) as not_point,
    min(value) filter (not fits_comma) as not_comma,
    -- Only a value such as 1,234.50 shows that the column's commas set off thousands.
    bool_or(not fits_comma and contains(value, ',')) as point_shown,
    bool_or(not fits_point) as comma_shown,
    min(value) filter (contains(value, '.')) as with_point,
    min(value) filter (contains(value, ',')) as with_comma
from styles
