-- One row a basket.
select distinct basket from {{ lines }} where basket is not null
