"""What a job is, and where the jobs are found."""

import importlib
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from . import groups
from .inputs import Input


@dataclass(frozen=True)
class Contender:
    """One way to do a job. Only `run` is on the clock."""

    run: Callable
    """`run(path, **job.options)` gives the answer."""
    digest: Callable = lambda answer: {"rows": len(answer)}
    """Figures of the answer, `rows` among them. Contenders must agree on the figures that both give."""
    warm_up: Callable | None = None
    """`warm_up(folder, **job.options)` does the imports and a toy run."""
    set_up: Callable = lambda path: path
    """Turns the input's path into the first argument of `run`, such as an open model."""
    writes: bool = False
    """Whether each run needs a fresh copy of the input."""
    check: Callable | None = None
    """`check(path, answer, **job.options)` raises AssertionError if the answer is wrong."""
    on_request: bool = False
    """Whether it runs only when it is asked for."""


@dataclass(frozen=True)
class Job:
    name: str
    input: Input | None
    contenders: Mapping[str, Contender]
    """`sqlmine` is the one that the targets judge. List the peers from the likely fastest down."""
    targets: Sequence = ()
    options: Mapping = field(default_factory=dict)
    rows: int | None = None
    """The size of the right answer, where it is known."""
    on_request: bool = False
    """Whether it runs only when it is named itself, or with `--all`."""
    time_limit: float = 90


def find_groups() -> dict[str, list[Job]]:
    names = [module.name for module in pkgutil.iter_modules(groups.__path__)]
    return {name: importlib.import_module(f"{groups.__name__}.{name}").JOBS for name in names}


def find_jobs() -> dict[str, Job]:
    return {job.name: job for jobs in find_groups().values() for job in jobs}
