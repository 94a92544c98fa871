"""What all parts of a model's interface share."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sqlmine.ground.jobs import Jobs
from sqlmine.ground.workspace import Workspace
from sqlmine.input import Lines
from sqlmine.mining.baskets import Baskets, encode
from sqlmine.mining.taxonomy import Taxonomy
from sqlmine.model import rereading
from sqlmine.pipeline import Request
from sqlmine.questions import files
from sqlmine.store.catalog import Catalog
from sqlmine.store.stored import Stored


class Handle:
    """The name of a stored model. Each call reads the model that has that name at the time."""

    def __init__(self, jobs: Jobs, name: str, request: Request | None = None) -> None:
        self._jobs = jobs
        self.name = name
        self._request = request
        self._made_at = datetime.now(UTC).replace(tzinfo=None)

    @contextmanager
    def _open(self) -> Iterator[tuple[Workspace, Stored]]:
        with self._jobs.start() as workspace:
            yield workspace, Catalog(workspace).load(self.name)

    def _lines(
        self,
        workspace: Workspace,
        stored: Stored,
        source: object = None,
        *,
        check: bool = True,
        **reading: Any,
    ) -> tuple[Lines, Taxonomy | None]:
        """The model's order lines, read again, with `segment`, `value` and the taxonomy as they were mined.

        `source` and `reading` (arguments of `mine()`) replace what was mined. With `check`, other baskets
        than the model's are refused.
        """
        if source is not None and not check:
            reading = {"first": None, **reading}
        lines, taxonomy = rereading.read(workspace, stored, self._known(stored), source, reading)
        if check:
            with workspace.scope():
                rereading.check(workspace, stored, encode(workspace, lines, taxonomy))
        return lines, taxonomy

    def _baskets(
        self, workspace: Workspace, stored: Stored, source: object = None, **reading: Any
    ) -> Baskets:
        """The model's baskets, read again, encoded and checked. Their ids are the model's."""
        baskets = encode(workspace, *rereading.read(workspace, stored, self._known(stored), source, reading))
        rereading.check(workspace, stored, baskets)
        return baskets

    def _target(self, path: object, *sources: object) -> Path:
        """Where to write an answer: not over the file that was mined, nor over these."""
        return files.target(path, self._request and self._request.source, *sources)

    def _known(self, stored: Stored) -> Request | None:
        """The call of `mine()` that gave this handle, unless its model has been replaced since."""
        return self._request if datetime.fromisoformat(stored.record["mined_at"]) <= self._made_at else None
