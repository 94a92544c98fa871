-- One row an open child in a wide family.
select *
from {{ children }}
where open and prefix in (select key from {{ families }} where wide)
