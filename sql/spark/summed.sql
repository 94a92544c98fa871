-- One row a group of the shards' counts, added up.
select * exclude ({{ counts | join(", ") }}), {% for count in counts %}sum({{ count }})::bigint as {{ count }}, {% endfor %}

from {{ rows }}
group by all
