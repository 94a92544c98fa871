create table {{ table }} as select * from {{ rows }}
