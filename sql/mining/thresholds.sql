-- One row a segment, with the least count that is frequent in it.
select
    segment_id,
    segment,
    baskets,
    {% if options.min_support %}
    -- The smallest count whose share reaches the support. Rounding can put the product one to either side.
    list_filter(
        list_transform([-1, 0, 1], lambda step: ceil(baskets * {{ options.min_support | literal }})::bigint + step),
        lambda count: count / baskets >= {{ options.min_support | literal }}
    )[1] as min_count
    {% else %}
    {{ options.min_count or 1 }}::bigint as min_count
    {% endif %}
from {{ segments }}
