{#
Not a statement. One row that holds a value for every code: the segments' values end to end, and where each
segment's begin. Reading a list at a place is many times as fast as unnesting, joining and gathering again.
#}
{% macro lookup(segments, entries) -%}
(
    select
        (select list(entry order by segment_id, code) from {{ entries }}) as entries,
        list(start order by segment_id) as starts
    from (
        select segment_id, (sum(count(code)) over (order by segment_id) - count(code) + 1)::bigint as start
        from {{ segments }}
        left join {{ entries }} using (segment_id)
        group by segment_id
    )
)
{%- endmacro %}
