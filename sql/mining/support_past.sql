-- One row: the support above which no segment has more than so many frequent items.
select max(support) as support
from (
    select support_count / baskets as support
    from {{ baskets.items }}
    join {{ baskets.segments }} using (segment_id)
    qualify row_number() over (partition by segment_id order by support_count desc) = {{ items + 1 }}
)
