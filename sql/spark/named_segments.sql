-- One row a segment, by its name.
select segment, baskets from {{ segments }}
