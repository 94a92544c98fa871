"""Encoding: from order lines to one row a basket, with small numbers for items."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from sqlmine.ground import settings
from sqlmine.ground.errors import InputError
from sqlmine.ground.workspace import Row, Table, Workspace
from sqlmine.input import Lines
from sqlmine.mining.taxonomy import Taxonomy, with_ancestors

# Gathering lines into lists cannot spill to disk, so it is done a shard at a time.
BYTES_A_LINE = 200
"""Memory to allow for each line of a shard: what gathering takes, and room for everything else."""
LINES_A_RANGE = 8_000_000
"""A range of whole-number keys is cheap to find, so those shards stay small whatever the memory."""
ARRAYS = {"perfect_ht_threshold": 20}
"""Lets DuckDB count codes in an array."""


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

    def holding(self, workspace: Workspace, names: list[str]) -> "Baskets":
        """The baskets that hold one of the named items, with the items' counts among them."""
        table = workspace.table("mining/baskets/holding", baskets=self, names=names)
        items = workspace.table("mining/baskets/items", baskets=table, codes=self.items)
        return replace(self, table=table, items=items)

    def lengths(self, workspace: Workspace, segments: str) -> list[Row]:
        """How many baskets hold how many frequent items. One length may come in several rows."""
        return workspace.rows("mining/lengths", baskets=self, segments=segments)

    def free(self, workspace: Workspace) -> None:
        """Let go of the baskets. Their counts stay."""
        workspace.drop(self.table)


class Totals(NamedTuple):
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
    counts = count_lines(workspace, lines)
    totals = check_totals(workspace, lines, counts)
    members = with_ancestors(workspace, counts, taxonomy) if taxonomy else None
    codes = assign_codes(workspace, lines, counts, members)
    workspace.progress("Gathering baskets")
    table, items, segments = gather(workspace, lines, codes, totals, taxonomy)
    return Baskets(table, items, segments, related_items(workspace, items, taxonomy), *totals)


def count_lines(workspace: Workspace, lines: Lines) -> Table:
    return workspace.table("mining/baskets/line_counts", lines=lines, segmented=_segmented(lines))


def check_totals(workspace: Workspace, lines: Lines, counts: Table) -> Totals:
    totals = Totals(*workspace.row("mining/baskets/line_totals", line_counts=counts))
    if totals.lines == totals.without_basket:
        problem = f"none of its {totals.lines:,} rows has a basket key" if totals.lines else "it has no rows"
        raise InputError(
            f"{lines.description} holds no baskets: {problem}. Check the source and its columns."
        )
    return totals


def assign_codes(workspace: Workspace, lines: Lines, counts: Table, members: Table | None) -> Table:
    """Number the items. With a taxonomy, `members` are the counts with each item's ancestors."""
    return workspace.table(
        "mining/baskets/codes",
        line_counts=counts,
        members=members,
        segmented=_segmented(lines),
        code_type="usmallint" if (members or counts).rows < 2**16 else "uinteger",
    )


def gather(
    workspace: Workspace, lines: Lines, codes: Table, totals: Totals, taxonomy: Taxonomy | None
) -> tuple[Table, Table, Table]:
    """The `table`, `items` and `segments` of `Baskets`."""
    table = None
    for shard in _shards(workspace, lines, totals.lines * (1 + len(taxonomy.levels) if taxonomy else 1)):
        table = workspace.append(
            table,
            "mining/baskets/baskets",
            lines=lines,
            codes=codes,
            shard=shard,
            segmented=_segmented(lines),
            some_missing=totals.without_item > 0,
        )
    assert table is not None
    with settings.changed(workspace.connection, ARRAYS if totals.lines > 1_000_000 else {}):
        items = workspace.table("mining/baskets/items", baskets=table, codes=codes)
    return table, items, workspace.table("mining/baskets/segments", baskets=table, codes=codes)


def related_items(workspace: Workspace, items: Table, taxonomy: Taxonomy | None) -> Table | None:
    if taxonomy is None:
        return None
    return workspace.table("mining/taxonomy/related", items=items, lineages=taxonomy.lineages)


def _segmented(lines: Lines) -> bool:
    return "segment" in lines.extra_types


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
