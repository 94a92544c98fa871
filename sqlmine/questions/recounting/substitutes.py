"""Pairs of frequent items that avoid each other. Most are too rare to be stored, so they are counted anew."""

import pandas as pd

from sqlmine.ground.errors import OptionError
from sqlmine.ground.workspace import Workspace
from sqlmine.mining.baskets import Baskets
from sqlmine.questions import naming
from sqlmine.questions.keeping import keep
from sqlmine.questions.recounting.recount import recount
from sqlmine.store.stored import Stored

VIEW = "questions/recounting/substitutes/substitutes"


def substitutes(
    workspace: Workspace,
    model: Stored,
    baskets: Baskets,
    contains: list[str] | None,
    segment: list[str | None] | None,
    alpha: float,
) -> pd.DataFrame:
    for problem in naming.unknown_items(workspace, model, contains):
        raise OptionError(problem)
    context = {"model": model, "contains": contains, "alpha": alpha}
    trie = workspace.table("questions/recounting/substitutes/candidates", **context, segment=segment)
    counts = recount(workspace, trie, baskets)
    rows = workspace.table("questions/recounting/substitutes/tested", **context, trie=trie, counts=counts)
    frame = workspace.frame(VIEW, model=model, rows=rows)
    keep(workspace, model, "substitutes", rows, VIEW)
    return frame
