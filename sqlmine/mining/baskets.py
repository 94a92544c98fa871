"""Encoding: from order lines to one row a basket, with small numbers for items."""

from dataclasses import dataclass, replace
from itertools import pairwise

from sqlmine.ground import settings
from sqlmine.ground.errors import InputError
from sqlmine.ground.workspace import Table, Workspace
from sqlmine.input import Lines
from sqlmine.mining.taxonomy import Taxonomy, with_ancestors

# Gathering lines into lists cannot spill to disk, so it is done a shard at a time.
BYTES_A_LINE = 200
"""Memory to allow for each line of a shard: what gathering takes, and room for everything else."""
LINES_A_RANGE = 8_000_000
"""A range of whole-number keys is cheap to find, so those shards stay small whatever the memory."""
ARRAYS = {"perfect_ht_threshold": 20}
"""Lets DuckDB group by such a range, or by codes, in an array."""


@dataclass(frozen=True)
class Baskets:
    """The encoded database, and what was counted on the way."""

    table: Table
    """`segment_id`, and `codes`: the basket's items."""
    items: Table
    """`segment_id`, `code`, `item_id`, `item`, `level`, `support_count`."""
    segments: Table
    """`segment_id`, `segment`, `baskets`."""
    related: Table | None
    """`item_id`, `other_id`: with a taxonomy, the items that no itemset holds together."""
    lines: int
    without_basket: int
    without_item: int


@dataclass(frozen=True)
class Shard:
    """Whole baskets: those with keys in a range, or with one remainder of the key's hash."""

    low: int | None = None
    high: int | None = None
    part: int = 0
    parts: int = 1


def encode(workspace: Workspace, lines: Lines, taxonomy: Taxonomy | None = None) -> Baskets:
    workspace.progress("Counting items")
    segmented = "segment" in lines.extra_types
    counts = workspace.table("mining/baskets/line_counts", lines=lines, segmented=segmented)
    total, without_basket, without_item = workspace.row("mining/baskets/line_totals", line_counts=counts)
    if total == without_basket:
        problem = f"none of its {total:,} rows has a basket key" if total else "it has no rows"
        raise InputError(
            f"{lines.description} holds no baskets: {problem}. Check the source and its columns."
        )
    members = with_ancestors(workspace, counts, taxonomy) if taxonomy else None
    codes = workspace.table(
        "mining/baskets/codes",
        line_counts=counts,
        members=members,
        segmented=segmented,
        code_type="usmallint" if (members or counts).rows < 2**16 else "uinteger",
    )

    workspace.progress("Gathering baskets")
    table = None
    with settings.changed(workspace.connection, ARRAYS if total > 1_000_000 else {}):
        for shard in _shards(workspace, lines, total * (1 + len(taxonomy.levels) if taxonomy else 1)):
            table = workspace.append(
                table,
                "mining/baskets/baskets",
                lines=lines,
                codes=codes,
                shard=shard,
                segmented=segmented,
                some_missing=without_item > 0,
            )
        assert table is not None
        items = workspace.table("mining/baskets/items", baskets=table, codes=codes)
    return Baskets(
        table,
        items,
        segments=workspace.table("mining/baskets/segments", baskets=table, codes=codes),
        related=workspace.table("mining/taxonomy/related", items=items, lineages=taxonomy.lineages)
        if taxonomy
        else None,
        lines=total,
        without_basket=without_basket,
        without_item=without_item,
    )


def holding(workspace: Workspace, baskets: Baskets, names: list[str]) -> Baskets:
    """The baskets that hold one of the named items, with the items' counts among them."""
    table = workspace.table("mining/baskets/holding", baskets=baskets, names=names)
    items = workspace.table("mining/baskets/items", baskets=table, codes=baskets.items)
    return replace(baskets, table=table, items=items)


def _shards(workspace: Workspace, lines: Lines, total: int) -> list[Shard]:
    ranged = lines.basket_type.upper().endswith(("INT", "INTEGER"))
    size = workspace.memory // BYTES_A_LINE
    parts = -(-total // (min(size, LINES_A_RANGE) if ranged else size))
    if parts == 1 or not ranged:
        return [Shard(part=part, parts=parts) for part in range(parts)]
    shares = [part / parts for part in range(1, parts)]
    [cuts] = workspace.row(
        "mining/baskets/cuts", lines=lines, shares=shares, one_in=1 + total // parts // 20_000
    )
    return [Shard(low, high) for low, high in pairwise([None, *sorted(set(cuts or ())), None])]
