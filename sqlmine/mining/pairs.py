"""Counting the pairs in baskets that are lists. Both algorithms begin with it."""

from dataclasses import dataclass, replace
from math import comb
from typing import NamedTuple

from sqlmine.ground import settings
from sqlmine.ground.workspace import Table, Workspace
from sqlmine.mining.tree import Level, Tree

ARRAY_BITS = 24
"""Counters are kept in an array, one for each thread, while it has at most 2^24 cells."""
MOST_CELLS = 15_000_000
FIRST_CELLS = 2_000_000
BYTES_A_CELL = 50
FILTER_BITS = 1 << 24
"""The bits that the filters of all prefixes may take together, if each has at least `LEAST_FILTER_BITS`."""
LEAST_FILTER_BITS = 4096


@dataclass(frozen=True)
class Lists:
    """The databases of some prefixes: a row is a `prefix`, and the `codes` of one of its baskets."""

    table: Table
    lengths: list[tuple[int, int]]
    """How many lists there are of each length, the longest first."""

    @property
    def codes(self) -> int:
        return sum(length * lists for length, lists in self.lengths)

    @property
    def partners(self) -> float:
        """How many lower codes stand beside a code, on average."""
        return sum(comb(length, 2) * lists for length, lists in self.lengths) / max(self.codes, 1)

    def occurrences(self, workspace: Workspace, nodes: object) -> str:
        """A row for each of these nodes and each basket that holds it."""
        return workspace.subquery(
            "mining/pairs/occurrences", baskets=workspace.spread(self.table), nodes=nodes
        )


class Batch(NamedTuple):
    first_cell: int
    cells: int
    occurrences: int
    candidates: int
    min_count: int


def frequent_baskets(tree: Tree) -> Lists:
    """The database of the empty prefix: the baskets without their infrequent items."""
    workspace = tree.workspace
    baskets = workspace.subquery(
        "mining/pairs/all_baskets", baskets=workspace.spread(tree.baskets.table), roots=tree.roots
    )
    return project(workspace, baskets, tree.singles, prefixes=tree.roots.rows)


def project(workspace: Workspace, occurrences: str, children: Level, prefixes: int) -> Lists:
    """Cut each basket of a prefix down to the codes of that prefix's children."""
    width = min(children.last_code + 1, max(LEAST_FILTER_BITS, FILTER_BITS // prefixes))
    filters = workspace.subquery("mining/pairs/filters", children=children, width=width)
    table = workspace.table("mining/pairs/lists", baskets=occurrences, filters=filters, width=width)
    return Lists(table, workspace.rows("mining/pairs/lengths", baskets=table))


def count_pairs(tree: Tree, lists: Lists, level: Level) -> Level | None:
    """Extend each node by its commoner siblings. The result, if there is more to find below it."""
    workspace = tree.workspace
    budget = min(MOST_CELLS, workspace.memory // workspace.threads // BYTES_A_CELL)
    cells = workspace.table(
        "mining/pairs/cells",
        nodes=level,
        partners=lists.partners,
        budget=budget,
        first_budget=min(budget, FIRST_CELLS),
    )
    pairs = None
    for batch in map(Batch._make, workspace.rows("mining/pairs/batches", cells=cells)):
        # An array beats a hash table, unless clearing and reading it costs more than the counting.
        array = batch.cells < min(
            budget * 1.1, 2**ARRAY_BITS - level.last_code - 2, batch.occurrences * lists.partners * 2
        )
        counted = workspace.subquery(
            "mining/pairs/counted",
            baskets=workspace.spread(lists.table),
            cells=cells,
            batch=batch,
            array=array,
            last_code=level.last_code,
            leaders=level.leaders,
        )
        with settings.changed(workspace.connection, {"perfect_ht_threshold": ARRAY_BITS} if array else {}):
            more = tree.grow(level, counted, candidates=batch.candidates, rows=lists.table.rows)
        pairs = more if pairs is None else _merged(workspace, pairs, more)
    workspace.drop(cells)
    if pairs and pairs.open < 2:
        workspace.drop(pairs.nodes)
        return None
    return pairs


def _merged(workspace: Workspace, level: Level, more: Level) -> Level:
    nodes = workspace.append(level.nodes, "ground/all_of", rows=more)
    workspace.drop(more.nodes)
    return replace(
        level, nodes=nodes, open=level.open + more.open, last_code=max(level.last_code, more.last_code)
    )
