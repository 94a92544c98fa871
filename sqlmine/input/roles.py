"""Which layout a source is in, and which of its columns are the key, the items and the extras."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlmine.ground.errors import InputError
from sqlmine.input import shapes
from sqlmine.input.basket_dialect import is_numbered_name
from sqlmine.input.delimited import BasketSource
from sqlmine.input.lines import InputOptions
from sqlmine.input.names import find_column, fold, listing, matching, names_an_id
from sqlmine.input.source import Source

_ROWS_THAT_SHOW_AN_ID = 10


@dataclass(frozen=True)
class Roles:
    """Positions of the source's columns."""

    layout: str
    keys: Sequence[int]
    """Empty where baskets are numbered by row."""
    items: Sequence[int]
    extras: Mapping[str, int]

    @property
    def kept(self) -> list[int]:
        """The columns that each line carries beside its item."""
        return sorted({*self.keys, *self.extras.values()})

    @property
    def needed(self) -> list[int]:
        return sorted({*self.kept, *self.items})


def assign_roles(source: Source, options: InputOptions, extra: Mapping[str, str]) -> Roles:
    layout = options.layout or source.default_layout
    named = [*options.basket_names, *extra.values()]
    if named and source.default_layout == "baskets" and source.names in ([], ["item"]):
        raise InputError(
            f"The baskets of {source.description} have no columns, so there is no {named[0]!r}. "
            "Leave it out, or pass a table with named columns."
        )
    keys = list(dict.fromkeys(_find(source, name, layout) for name in options.basket_names))
    item = None if options.item is None else _find(source, options.item, layout)
    extras = {output: _find(source, name, layout) for output, name in extra.items()}
    if item in keys:
        raise InputError(f"{options.item!r} cannot be both the basket and the item. Name two columns.")
    free = [n for n in range(len(source.names)) if n not in (*keys, item, *extras.values())]
    if layout == "long":
        return _long(source, keys, item, extras, free)
    if options.basket is None:
        keys = list(source.row_key())
    items = [n for n in free if n not in source.index] if item is None else [item]
    if layout == "baskets":
        return _baskets(source, keys, items, extras, options)
    if layout == "onehot" and options.basket is None and not keys:
        if any(map(shapes.names_items, source.names)) and shapes.is_long(source.names, source.sample):
            raise InputError(f"{source.description} is not a one-hot table.{shapes.advice('long')}")
        suspects = (n for n in items if n == items[0] or names_an_id(source.names[n]))
        keys = [n for n in suspects if _is_id(source, n)]
    items = [n for n in items if source.names[n] and n not in keys]
    if not items:
        raise InputError(f"{source.description} has no column left to give items. Name fewer as the basket.")
    return Roles(layout, keys, items, extras)


def _find(source: Source, name: str, layout: str) -> int:
    advice = "" if matching(source.names, str(name)) else misfit(source, layout)
    return find_column(source.names, name, source.description, advice)


def misfit(source: Source, layout: str) -> str:
    """A sentence on the layout that the source is plainly in, if that is another."""
    likely = shapes.likely_layout(source.names, source.sample)
    return shapes.advice(likely if likely != layout else None)


def _long(
    source: Source, keys: list[int], item: int | None, extras: dict[str, int], free: list[int]
) -> Roles:
    """Order lines: by default `tid` and `item`, or the only two columns, or a column of lists."""
    if not keys and matching(source.names, "tid"):
        keys = [n for n in [_find(source, "tid", "long")] if n != item]
    items = [] if item is None else [item]
    if not items and matching(source.names, "item"):
        items = [n for n in [_find(source, "item", "long")] if n not in keys]
    free = [n for n in free if n not in (*keys, *items)]
    missing = (not keys) + (not items)
    if len(free) > missing:  # An index, live or saved, is a column only if one is lacking.
        free = [n for n in free if n not in source.index and fold(source.names[n]) not in ("", "unnamed: 0")]
    if missing and len(free) == missing:
        if missing == 2:
            free = _key_first(source, free)
        keys, items = keys or [free[0]], items or [free[-1]]
    items = items or [n for n in free if source.holds_lists(n)]
    if len(items) == 1 and source.holds_lists(items[0]):
        return Roles("baskets", keys or source.row_key(), items, extras)
    if not keys or len(items) != 1:
        lacking = " and ".join(["basket"] * (not keys) + ["item"] * (len(items) != 1))
        others = ' If each row is a whole basket, pass layout="baskets", "onehot" or "attributes".'
        raise InputError(
            f"Name the {lacking} column{'s' * (missing == 2)} of {source.description}. "
            f"Its columns are {listing(source.names)}.{misfit(source, 'long') or others}"
        )
    return Roles("long", keys, items, extras)


def _key_first(source: Source, pair: list[int]) -> list[int]:
    """The two columns of a two-column source: the basket first, unless their names say otherwise."""
    first, second = (source.names[n] for n in pair)
    if (shapes.names_items(first) and not shapes.names_items(second)) or source.holds_lists(pair[0]):
        return pair[::-1]
    if not names_an_id(first) and not shapes.names_items(second):
        likely = shapes.likely_layout(source.names, source.sample)
        if likely in ("onehot", "baskets"):
            raise InputError(
                f"{source.description} does not look like order lines.{shapes.advice(likely)} "
                f"If it is order lines, pass basket={first!r} and item={second!r}."
            )
    return pair


def _baskets(
    source: Source, keys: list[int], items: list[int], extras: dict[str, int], options: InputOptions
) -> Roles:
    """One basket a row: in a column of lists or of joined text, or spread over the columns."""
    lists = [n for n in items if source.holds_lists(n)]
    if len(lists) > 1:
        raise InputError(f"{source.description} has several columns of lists. Name one as the item.")
    if lists:
        others = [n for n in items if n not in lists]
        only_other = others if len(others) == 1 and options.basket is None else []
        return Roles("baskets", keys or only_other, lists, extras)
    if options.item is None and options.header is None:
        names, rows = source.names, source.sample
        if not names and rows:
            names, *rows = rows
        likely = shapes.likely_layout(names, rows)
        if likely == "onehot" or (likely == "long" and not keys):
            raise InputError(f"{source.description} does not hold one basket a line.{shapes.advice(likely)}")
    if len(items) > 1 and not keys and options.basket is None and _labels_rows(source, items):
        items = items[1:]
    if not items and not isinstance(source, BasketSource):
        raise InputError(f"{source.description} has no column left to give items. Name fewer as the basket.")
    return Roles("baskets", keys, items, extras)


def _labels_rows(source: Source, columns: list[int]) -> bool:
    """Whether the first column is no item: an id, or a count that stands before "Item 1", "Item 2", ..."""
    first, *others = (source.names[n] for n in columns)
    if is_numbered_name(first):
        return False
    counts = all(map(is_numbered_name, others)) and all(map(str.isdigit, source.first_values(columns[0])))
    return counts or names_an_id(first)


def _is_id(source: Source, position: int) -> bool:
    """Whether a column of a one-hot table is the basket's id, which would pass for a quantity."""
    name, values = source.names[position], source.first_values(position)
    distinct = len(set(values)) == len(values)
    if names_an_id(name) and distinct and (not shapes.are_flags(values) or len(values) == len(source.sample)):
        return True
    if shapes.are_flags(values):
        return False
    if distinct and any(character.isalpha() for character in values[0]):
        return len(values) > 1
    if names_an_id(name) or (distinct and len(values) >= _ROWS_THAT_SHOW_AN_ID):
        raise InputError(
            f"The column {name!r} of {source.description} may be an id rather than an item. "
            f"Pass basket={name!r} if it is, or basket=[] if it holds quantities."
        )
    return False
