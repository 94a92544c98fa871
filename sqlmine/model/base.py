"""What all parts of a model's interface share."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlmine.ground.jobs import Jobs
from sqlmine.ground.workspace import Workspace
from sqlmine.store.catalog import Catalog
from sqlmine.store.stored import Stored


class Handle:
    """The name of a stored model. Each call reads the model that has that name at the time."""

    def __init__(self, jobs: Jobs, name: str) -> None:
        self._jobs = jobs
        self.name = name

    @contextmanager
    def _open(self) -> Iterator[tuple[Workspace, Stored]]:
        with self._jobs.start() as workspace:
            yield workspace, Catalog(workspace).load(self.name)
