{# Not a statement: the expression by which a column sorts. #}
{% if ordering.kind == "number" %}
{# A double cannot tell long ids apart, so the exact number comes after it. #}
case when try_cast({{ column }} as double) is not null
    then (try_cast({{ column }} as double), try_cast({{ column }} as hugeint))
end
{% elif ordering.kind == "time" %}
try_cast(trim({{ column }}) as time)
{% elif ordering.formats %}
{# %Y would take the 15 of 27/05/15 for the year 15. #}
{% set date = "try_strptime(trim(" ~ column ~ "), " ~ (ordering.formats | literal) ~ ")" %}
case when year({{ date }}) >= 1000 then {{ date }} end
{% elif ordering.kind == "date" %}
try_cast(trim({{ column }}) as timestamp)
{% else %}
{{ column }}
{% endif %}
