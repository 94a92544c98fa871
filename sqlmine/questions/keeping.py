"""Keeping the latest answer to a question as a view of the model."""

from sqlmine.ground.workspace import Table, Workspace
from sqlmine.store import writing
from sqlmine.store.stored import Stored


def keep(workspace: Workspace, model: Stored, part: str, rows: Table, view: str) -> None:
    """Store the rows as a private part, with a view of it. A read-only database keeps nothing."""
    if workspace.row("store/read_only") == (False,):
        writing.extend(workspace, model, {part: rows.name}, [view])
