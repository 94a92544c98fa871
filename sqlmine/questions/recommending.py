"""What to offer with a cart: the rules become ranked offers, and each cart takes its best.

Nothing here needs a stored model. Any workspace that can read the tables of a `Rulebook` will do.
"""

from dataclasses import dataclass, replace

from sqlmine.ground import settings
from sqlmine.ground.errors import OptionError, StoreError
from sqlmine.ground.workspace import Table, Workspace
from sqlmine.input import Lines
from sqlmine.input.names import listing
from sqlmine.mining.itemsets import AS_WRITTEN, Supports
from sqlmine.mining.options import Options, Shape, whole
from sqlmine.questions.arguments import flag, measure, number
from sqlmine.questions.keeping import is_read_only
from sqlmine.questions.matching import match
from sqlmine.questions.naming import Segment
from sqlmine.store.catalog import Catalog, fold
from sqlmine.store.stored import Stored


@dataclass(frozen=True)
class Ranking:
    """Each is the argument of `recommend()` of the same name."""

    k: int = 5
    sort_by: str = "confidence"
    min_lift: float | None = None
    fill: bool = False
    level: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "k", whole("k", self.k, optional=False))
        measure("sort_by", self.sort_by)
        flag("fill", self.fill)
        if self.min_lift is not None:
            object.__setattr__(self, "min_lift", number("min_lift", self.min_lift))


@dataclass(frozen=True)
class Rulebook:
    """The tables of a model that recommending reads."""

    supports: Supports
    rules: str
    """`rule_id`, `itemset_id`, `antecedent_id`, `consequent_id`."""
    shape: Shape
    """Its `consequent` and `exclude` also hold for popular items."""
    ancestors: str | None = None
    """`item_id`, `ancestor_id`, if there is a taxonomy."""

    @classmethod
    def of(cls, model: Stored, ranking: Ranking) -> "Rulebook":
        check_rules(model.options)
        levels = model.record["taxonomy"] or []
        if ranking.level is not None and ranking.level not in levels:
            there = f"Choose: {listing(levels)}." if levels else "Mine it with a taxonomy."
            raise OptionError(f"The model {model.name!r} has no level {ranking.level!r}. {there}")
        ancestors = model.table("ancestors") if levels else None
        return cls(model.supports, model.rules, model.options, ancestors)

    def within(self, segment: Segment) -> "Rulebook":
        """The same, with one segment in which every cart is matched."""
        one = Workspace.subquery("questions/recommending/segment", model=self.supports, segment=segment)
        return replace(self, supports=replace(self.supports, segments=one))


def check_rules(options: Options) -> None:
    if options.min_confidence is None:
        raise OptionError("Recommending needs rules, not itemsets alone. Mine with a min_confidence.")


def make_offers(workspace: Workspace, book: Rulebook, ranking: Ranking) -> tuple[Table, str]:
    """The offers, and the itemsets that lead to them. They serve any `k`, with or without `fill`."""
    workspace.progress("Ranking the rules")
    offers = workspace.table(
        "questions/recommending/offers",
        model=book.supports,
        rules=book.rules,
        shape=book.shape,
        ranking=ranking,
    )
    return offers, workspace.subquery("questions/recommending/antecedents", offers=offers)


def recommend(
    workspace: Workspace, carts: Lines, book: Rulebook, ranking: Ranking, *, segmented: bool = False
) -> str:
    """The recommendations for every cart, as a subquery. If `segmented`, it names each cart's segment."""
    offers, antecedents = make_offers(workspace, book, ranking)
    chosen, done = None, 0
    for batch in match(workspace, carts, book.supports, antecedents, book.ancestors):
        with settings.changed(workspace.connection, AS_WRITTEN):
            chosen = workspace.append(
                chosen, "questions/recommending/best", batch=batch, offers=offers, ranking=ranking
            )
        done += batch.baskets.rows
        workspace.progress(f"Recommending ({done:,} carts so far)")
    return workspace.subquery(
        "questions/recommending/all_carts",
        chosen=chosen,
        offers=offers,
        segments=book.supports.segments,
        segmented=segmented,
        keys=carts.basket_columns,
        ranking=ranking,
    )


def check_table(workspace: Workspace, name: object, source: object, *, overwrite: bool) -> None:
    """Find before the work what would stop the table from being written, or would lose the carts."""
    if not isinstance(name, str) or not name.strip() or not name.isprintable() or "." in name:
        raise OptionError(
            f"The table needs a plain name, such as 'offers', not {name!r}. It is made in main."
        )
    if is_read_only(workspace):
        raise StoreError(
            "The database is open read-only, so no table can be written. Connect without read_only."
        )
    for entry in Catalog(workspace).entries:
        if entry.schema != "main" or fold(entry.name) != fold(name):
            continue
        if entry.kind == "view" or (isinstance(source, str) and fold(source) == fold(name)):
            what = "is a view" if entry.kind == "view" else "holds the carts"
            raise StoreError(f"{entry.name!r} {what}. Give the table another name.")
        if not flag("overwrite", overwrite):
            raise StoreError(f"The table {entry.name!r} exists. Choose another name, or ask to overwrite it.")
