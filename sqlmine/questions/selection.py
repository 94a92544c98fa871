"""Choosing among a model's itemsets and rules."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import pandas as pd

from sqlmine.ground.errors import OptionError
from sqlmine.ground.workspace import Table, Workspace
from sqlmine.mining.limits import TooManyError
from sqlmine.mining.options import Shape, item_names, pick, share, whole
from sqlmine.mining.rules import find_rules, ranked
from sqlmine.questions import layers, naming
from sqlmine.questions.arguments import check_known, flag, measure, number
from sqlmine.questions.spelling import spell
from sqlmine.store.stored import Stored
from sqlmine.vocabulary import KINDS, MEASURES

logger = logging.getLogger("sqlmine")

ITEMS = ("antecedent", "consequent", "exclude", "contains")
NUMBERS = [*MEASURES, *(column for column in layers.LAYER_OF if column not in layers.FLAGS)]
BOUNDS = {
    f"{end}_{name}": (column, comparison)
    for name, column in [*zip(NUMBERS, NUMBERS, strict=True), ("count", "support_count")]
    for end, comparison in (("min", ">="), ("max", "<="))
}


@dataclass(frozen=True)
class Selection:
    """The arguments of `rules()`."""

    shape: Shape
    bounds: list[tuple[str, str, float]]
    min_confidence: float | None
    contains: list[str] | None
    segment: list[str | None] | None
    sort_by: str | None
    limit: int | None
    max_rules: int | None
    include: list[str]
    alpha: float

    @classmethod
    def parse(cls, workspace: Workspace, model: Stored, arguments: dict[str, Any]) -> "Selection":
        known = [
            *BOUNDS,
            *layers.FLAGS,
            *(field.name for field in fields(Shape)),
            *(field.name for field in fields(cls)[2:]),
        ]
        check_known(arguments, known, "Rules have no filter")
        given = {name: value for name, value in arguments.items() if value is not None}
        given |= {name: naming.items(workspace, model, given[name]) for name in ITEMS if name in given}
        share("min_support", given.get("min_support"), zero=True)
        return cls(
            shape=Shape(**pick(Shape, given)),
            bounds=[
                *((*BOUNDS[name], number(name, value)) for name, value in given.items() if name in BOUNDS),
                *((name, "=", flag(name, given[name])) for name in layers.FLAGS if name in given),
            ],
            min_confidence=share("min_confidence", given.get("min_confidence"), zero=True),
            contains=given.get("contains"),
            segment=naming.segments(workspace, model, given.get("segment")),
            sort_by=measure("sort_by", given["sort_by"], NUMBERS) if "sort_by" in given else None,
            limit=whole("limit", given.get("limit")),
            max_rules=whole("max_rules", given.get("max_rules")),
            include=layers.named(item_names(given.get("include")) or []),
            alpha=layers.error_rate(given.get("alpha")),
        )

    @property
    def deciding(self) -> list[str]:
        """The layers that choose or sort the rules."""
        return layers.holding([self.sort_by, *(column for column, _, _ in self.bounds)])

    @property
    def shown(self) -> list[str]:
        """The layers whose columns are given: those asked for, and those that a number is taken from."""
        used = [self.sort_by, *(column for column, _, _ in self.bounds if column not in layers.FLAGS)]
        return layers.named([*self.include, *layers.holding(used)])

    def without(self, pending: list[str]) -> "Selection":
        """As much of the selection as can be made before these layers are known."""
        bounds = [bound for bound in self.bounds if layers.LAYER_OF.get(bound[0]) not in pending]
        if self.limit and not set(pending) & set(self.deciding):
            return self
        return replace(self, bounds=bounds, sort_by=None, limit=None)

    def reaches_below(self, model: Stored) -> bool:
        """Whether it asks for a lower confidence than the model was mined with."""
        mined = model.options.min_confidence
        return self.min_confidence is not None and (mined is None or self.min_confidence < mined)

    def reorders(self, model: Stored) -> bool:
        """Whether the rules need sorting, and cannot just be read as they are stored."""
        return bool(self.sort_by or self.limit or self.reaches_below(model))


def itemset_rows(
    workspace: Workspace, model: Stored, kind: str, segment: object, limit: int | None, spelling: str
) -> str:
    if kind not in KINDS:
        raise OptionError(f"There is no kind of itemsets {kind!r}. Choose: {', '.join(KINDS)}.")
    if kind != "all" and model.incomplete:
        raise OptionError(model.refusal(kind))
    return workspace.subquery(
        "questions/itemsets",
        model=model,
        kind=kind,
        segment=naming.segments(workspace, model, segment),
        limit=whole("limit", limit),
        spelling=spelling,
    )


def itemsets(
    workspace: Workspace, model: Stored, kind: str, segment: object, limit: int | None
) -> pd.DataFrame:
    frame = workspace.frame(
        "questions/all_of", rows=itemset_rows(workspace, model, kind, segment, limit, "id")
    )
    return spell(workspace, model, _in_order(frame, "itemset_id"), "itemset")


def rule_rows(workspace: Workspace, model: Stored, selection: Selection, spelling: str) -> str:
    """The chosen rules. Each layer is computed only for the rules that are still left by then."""
    shape = selection.shape
    named = (shape.antecedent, shape.consequent, shape.exclude, selection.contains)
    for note in naming.unknown_items(workspace, model, [name for names in named for name in names or ()]):
        logger.warning(note)
    table = rule_table(workspace, model, selection)

    def rows(part: Selection, spelling: str, shown: Sequence[str] = ()) -> str:
        sort = part.reorders(model) if part is selection else False
        context = {"model": model, "rules": table, "layers": known, "shown": shown}
        return workspace.subquery("questions/rules", **context, selection=part, sort=sort, spelling=spelling)

    known: list[Table] = []
    pending = list(dict.fromkeys([*selection.deciding, *selection.shown]))
    quick = "redundancy" not in selection.shown or ("redundant", "=", False) in selection.bounds
    while pending:
        table = workspace.table("questions/rule_ids", rows=rows(selection.without(pending), "id")).name
        known.append(layers.compute(workspace, model, pending.pop(0), table, selection.alpha, quick=quick))
    workspace.progress("Scoring rules")
    return rows(selection, spelling, layers.columns(selection.shown))


def chosen(workspace: Workspace, model: Stored, selection: Selection) -> Table:
    """The chosen rules as they are stored: four ids each."""
    return workspace.table("questions/rule_ids", rows=rule_rows(workspace, model, selection, "id"))


def rules(workspace: Workspace, model: Stored, selection: Selection) -> pd.DataFrame:
    frame = workspace.frame("questions/all_of", rows=rule_rows(workspace, model, selection, "id"))
    if not selection.reorders(model):
        frame = _in_order(frame, "rule_id")
    return spell(workspace, model, frame, "antecedent", "consequent")


def rule_table(workspace: Workspace, model: Stored, selection: Selection) -> str:
    """The stored rules, and below the mined confidence the others too, numbered on from the stored ones."""
    options, wanted = model.options, selection.min_confidence
    if wanted is None or not selection.reaches_below(model):
        return model.rules
    try:
        found = find_rules(
            workspace, model.supports, options, wanted, selection.max_rules or options.max_rules
        )
    except TooManyError as error:
        raise error.advised(
            "Raise min_confidence, or mine with a higher min_support or a max_length."
        ) from None
    [stored] = workspace.row("questions/rule_count", model=model)
    new = workspace.subquery("questions/less_confident", model=model, rules=found)
    more = ranked(workspace, new, segmented=model.segmented, after=stored)
    return workspace.subquery("questions/with_more_rules", model=model, more=more)


def _in_order(frame: pd.DataFrame, column: str) -> pd.DataFrame:
    """Rows are stored in order, and mostly arrive so. Checking costs far less than sorting them in SQL."""
    return frame if frame[column].is_monotonic_increasing else frame.sort_values(column, ignore_index=True)
