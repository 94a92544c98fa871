"""Writing rows as CSV, JSON or Parquet, straight from the database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlmine.ground.errors import OptionError, StoreError
from sqlmine.ground.workspace import Workspace
from sqlmine.vocabulary import MEASURES

FORMATS = ("csv", "json", "parquet")
FINITE = set(MEASURES) - {"conviction"}


def format_of(path: Path) -> str:
    suffix = path.suffix.lower().lstrip(".")
    if suffix not in FORMATS:
        raise OptionError(f"The file's name must end in .csv, .json or .parquet, and {path.name} does not.")
    return suffix


def write(workspace: Workspace, rows: str, path: Path) -> None:
    """Write a table, view or subquery in the format that the path's ending names."""
    workspace.progress(f"Writing {path.name}")
    columns = workspace.rows("questions/columns", rows=rows)
    with replacing(path) as new:
        workspace.rows(
            "questions/write_file",
            rows=rows,
            columns=columns,
            path=new,
            format=format_of(path),
            finite=FINITE,
        )


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A place to write a file, which takes the place of `path` only once it is whole."""
    try:
        with TemporaryDirectory(dir=path.parent, prefix=".sqlmine-") as folder:
            yield Path(folder, path.name)
            Path(folder, path.name).replace(path)
    except OSError as error:
        raise StoreError(f"{path} cannot be written: {error.strerror}. Choose another place.") from error
