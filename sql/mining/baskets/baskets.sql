-- One row a basket of one shard: the codes of its items, each once, in no order.
with gathered as (
    select
        {{ "codes.segment_id" if segmented else "1" }} as segment_id,
        list(codes.code) as codes
    from {{ lines }} as lines
    join {{ codes }} as codes
        on lines.item {{ "is not distinct from" if some_missing else "=" }} codes.line_item
        {% if segmented %}
        and lines.segment is not distinct from codes.segment
        {% endif %}
    where lines.basket is not null
        {% if shard.low is not none %}
        and lines.basket >= {{ shard.low }}
        {% endif %}
        {% if shard.high is not none %}
        and lines.basket < {{ shard.high }}
        {% endif %}
        {% if shard.parts > 1 %}
        -- Hashed twice: keys that share the low bits of their plain hash collide in the grouping below.
        and hash(hash(lines.basket)) % {{ shard.parts }} = {{ shard.part }}
        {% endif %}
    group by lines.basket{{ ", codes.segment_id" if segmented }}
)

select
    segment_id,
    -- Both forms drop repeats and NULLs. Searching is three times as fast as hashing, until lists get long.
    case
        when len(codes) <= 128 then list_filter(codes, lambda code, place: list_position(codes, code) = place {{- " and code is not null" if some_missing }})
        else list_distinct(codes)
    end as codes
from gathered
