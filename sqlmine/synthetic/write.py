"""Writing batches of lines to one file, in bounded memory. The file appears whole or not at all."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import pandas as pd

from sqlmine.ground.errors import OptionError, StoreError
from sqlmine.ground.workspace import Workspace

SUFFIXES = (".csv", ".csv.gz", ".parquet")


def write(batches: Iterable[pd.DataFrame], path: Path, *, overwrite: bool) -> None:
    suffix = next(filter(path.name.lower().endswith, SUFFIXES), None)
    if suffix is None:
        raise OptionError(f"Cannot tell what to write to {path}. End its name with {' or '.join(SUFFIXES)}.")
    try:
        if path.exists() and not overwrite:
            raise OptionError(f"{path} already exists. Choose another name, or set overwrite to replace it.")
        with TemporaryDirectory(prefix=".sqlmine-", dir=path.parent.absolute()) as folder:
            draft = Path(folder, f"lines{suffix}")
            _write_draft(batches, draft)
            draft.replace(path)
    except (OSError, duckdb.IOException) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise StoreError(f"Cannot write {path}: {reason}. Check its folder and the free space.") from error


def _write_draft(batches: Iterable[pd.DataFrame], draft: Path) -> None:
    """The lines wait in a table that spills to the draft's folder, as a Parquet file cannot be added to."""
    spill = str(draft.parent / "spill")
    with duckdb.connect(
        config={"memory_limit": "256MB", "threads": 2, "temp_directory": spill}
    ) as connection:
        workspace = Workspace(connection)
        workspace.execute("quiet", "set enable_progress_bar = false")
        lines = None
        for batch in batches:
            source = workspace.register(batch)
            lines = workspace.append(lines, "synthetic/lines", source=source, shop="amount" in batch)
            workspace.drop(source)
        workspace.rows("synthetic/write", lines=lines, path=draft)
