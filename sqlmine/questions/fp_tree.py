"""The FP-tree of a model's frequent items. Mining never builds it, so it is made here on request."""

import pandas as pd

from sqlmine.ground.workspace import Workspace
from sqlmine.mining.baskets import Baskets
from sqlmine.questions.unstored import Unstored
from sqlmine.store import writing
from sqlmine.store.catalog import Catalog
from sqlmine.store.stored import Stored

PART = "fp_tree"
NODES, HEADER = "questions/fp_tree/fp_tree", "questions/fp_tree/fp_header"


def is_stored(workspace: Workspace, model: Stored) -> bool:
    return model.table(PART) in map(str, Catalog(workspace).parts(model.name))


def build(workspace: Workspace, model: Stored, baskets: Baskets) -> Stored:
    """The model with its tree, which is stored unless the database is read-only."""
    workspace.progress("Building the FP-tree")
    ranks = workspace.table("questions/fp_tree/ranks", model=model)
    paths = workspace.table("questions/fp_tree/paths", baskets=baskets, ranks=ranks)
    workspace.drop(baskets.table)
    nodes = workspace.table("questions/fp_tree/nodes", paths=paths, ranks=ranks)
    workspace.drop(paths)
    if workspace.row("store/read_only") == (True,):
        return Unstored(model.name, model.record, {PART: nodes.name})
    writing.extend(workspace, model, {PART: nodes.name}, [NODES, HEADER])
    return model


def read(workspace: Workspace, model: Stored, view: str, segments: list[str | None] | None) -> pd.DataFrame:
    """The rows of `NODES` or `HEADER`."""
    return workspace.frame(
        "questions/fp_tree/in_order",
        rows=workspace.subquery(view, model=model),
        segments=segments,
        order="node_id" if view == NODES else "all",
    )
