"""Counting the pairs in baskets that are lists. Both algorithms begin with it."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlmine.ground import settings
from sqlmine.ground.workspace import Table, Workspace
from sqlmine.mining.tree import Level, Tree

MOST_PAIRS = 6_000_000
"""Different pairs in a batch. Their counters fit an array of 2^24 even where half of it stays empty."""
BYTES_A_PAIR = 300


@dataclass(frozen=True)
class Lists:
    """The databases of some prefixes: a row is a `prefix`, and the `codes` of one of its baskets."""

    table: Table
    partners: float
    """How many lower codes stand beside a code, on average."""

    @classmethod
    def of(cls, workspace: Workspace, step: str, /, **context: object) -> "Lists":
        table = workspace.table(step, **context)
        return cls(table, *workspace.row("mining/pairs/partners", baskets=table))

    def occurrences(self, workspace: Workspace, nodes: object) -> str:
        """A row for each of these nodes and each basket that holds it."""
        return workspace.subquery(
            "mining/pairs/occurrences", baskets=workspace.spread(self.table), nodes=nodes
        )


def frequent_baskets(tree: Tree) -> Lists:
    """The database of the empty prefix: the baskets without their rarest items."""
    return Lists.of(
        tree.workspace,
        "mining/pairs/baskets",
        baskets=tree.workspace.spread(tree.baskets.table),
        roots=tree.roots,
        last_code=tree.singles.last_code,
    )


def count_pairs(tree: Tree, lists: Lists, level: Level) -> Iterator[Level]:
    """Extend each node by its commoner siblings, and yield the frequent results a batch at a time."""
    workspace = tree.workspace
    budget = min(MOST_PAIRS, workspace.memory // BYTES_A_PAIR)
    batches = workspace.table("mining/pairs/batches", nodes=level, partners=lists.partners, budget=budget)
    for number, slots, last_code, occurrences, candidates in workspace.rows(
        "mining/pairs/batch_sizes", batches=batches
    ):
        batch = workspace.subquery("mining/pairs/batch", batches=batches, batch=number)
        counted = workspace.subquery(
            "mining/pairs/counted",
            occurrences=lists.occurrences(workspace, batch),
            batch=batch,
            batches=batches,
            slots=slots,
            last_code=last_code,
        )
        # An array beats a hash table, unless clearing and reading it costs more than the counting.
        array_bits = min(24, max(12, int(occurrences * lists.partners * 2).bit_length()))
        with settings.changed(workspace.connection, {"perfect_ht_threshold": array_bits}):
            children = tree.grow(level, counted, candidates=candidates, rows=lists.table.rows)
        if children.open > 1:
            yield children
        workspace.drop(children.nodes)
    workspace.drop(batches)
