"""Scoring a model's rules on baskets that it has not seen."""

from dataclasses import replace

import pandas as pd

from sqlmine.ground.errors import InputError
from sqlmine.ground.workspace import Workspace
from sqlmine.input.source import Column
from sqlmine.mining.baskets import Baskets
from sqlmine.questions.choosing.rules import chosen
from sqlmine.questions.choosing.selection import Selection
from sqlmine.questions.choosing.spelling import spell
from sqlmine.questions.keeping import keep
from sqlmine.questions.recounting.recount import recount
from sqlmine.store.stored import Stored

VIEW = "questions/recounting/rescore/rescored"


def rescore(
    workspace: Workspace, model: Stored, selection: Selection, baskets: Baskets, *, split: bool
) -> pd.DataFrame:
    """If the baskets are `split` into segments, each rule is scored in the one named like its own."""
    [new_type] = [
        kind for name, kind in workspace.rows("questions/columns", rows=baskets.items) if name == "item"
    ]
    if all(Column("item", kind).is_number for kind in (new_type, model.record["item_type"])):
        items = workspace.table("questions/recounting/rescore/renamed", model=model, baskets=baskets)
        baskets = replace(baskets, items=items)
    shared, mined, new = workspace.row("questions/recounting/shared_items", model=model, items=baskets.items)
    if not shared:
        raise InputError(
            f"These baskets hold none of the model's items: it has items such as {mined!r}, and they have "
            f"{new!r}. Check the item column."
        )
    targets = workspace.table(
        "questions/recounting/rescore/targets", model=model, baskets=baskets, split=split
    )
    if not targets.rows:
        raise InputError(
            "These baskets are in none of the model's segments. Pass by=None to score the rules on them all."
        )
    rules = chosen(workspace, model, selection)
    trie = workspace.table("questions/recounting/recount/trie", model=model, targets=targets)
    rows = workspace.table(
        "questions/recounting/rescore/tested",
        model=model,
        rules=rules,
        counts=recount(workspace, trie, baskets),
        targets=targets,
        alpha=selection.alpha,
    )
    frame = workspace.frame(VIEW, model=model, rows=rows, spelling="id")
    frame = spell(workspace, model, frame, "antecedent", "consequent")
    keep(workspace, model, "rescored", rows, VIEW)
    return frame
