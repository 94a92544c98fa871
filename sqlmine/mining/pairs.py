"""Counting the pairs in baskets that are lists. Both algorithms begin with it."""

from dataclasses import dataclass, replace
from math import comb
from typing import NamedTuple

from sqlmine.ground.workspace import Table, Workspace
from sqlmine.mining.tree import Level, Tree

ARRAY_BITS = 24
"""Counters are kept in an array, one for each thread, while it has at most 2^24 cells."""
MOST_CELLS = 15_000_000
FIRST_CELLS = 1_000_000
BYTES_A_CELL = 50
FILTER_BITS = 1 << 24
"""The bits that the filters of all prefixes may take together, if each has at least `LEAST_FILTER_BITS`."""
LEAST_FILTER_BITS = 4096


@dataclass(frozen=True)
class Lists:
    """The databases of some prefixes: a row is a `prefix`, and the `codes` of one of its baskets."""

    table: Table
    prefixes: int
    width: int
    """All codes are below it."""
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
            "mining/pairs/occurrences",
            baskets=workspace.spread(self.table),
            nodes=nodes,
            prefixes=self.prefixes,
            width=self.width,
        )


class Batch(NamedTuple):
    number: int
    first_cell: int
    cells: int
    pairs: float
    """An estimate of how many will be counted."""
    candidates: int
    min_count: int

    @property
    def buckets(self) -> int:
        """Enough for a sieve to let few infrequent pairs through. The number is odd, to mix the rows."""
        return int(4 * self.pairs / self.min_count) | 1

    def method(self, room: float) -> str:
        """The quickest way to count, by the nanoseconds that each takes for a pair and for a counter."""
        costs = {"hash": 65 * self.pairs}
        if self.cells < room:
            costs["array"] = 15 * self.pairs + 40 * self.cells
        if self.buckets < room:
            costs["sieve"] = 30 * self.pairs + 40 * self.buckets + 2e6
        return min(costs, key=costs.__getitem__)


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
    return Lists(
        table, prefixes, children.last_code + 1, workspace.rows("mining/pairs/lengths", baskets=table)
    )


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
        rows = workspace.subquery("mining/pairs/rows", cells=cells, batch=batch, leaders=level.leaders)
        counted = workspace.subquery(
            "mining/pairs/counted",
            occurrences=lists.occurrences(workspace, rows),
            rows=rows,
            cells=cells,
            batch=batch,
            method=batch.method(room=min(budget * 1.1, 2**ARRAY_BITS - lists.width)),
            width=lists.width,
        )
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
