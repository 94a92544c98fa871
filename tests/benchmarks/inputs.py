"""The inputs, each made once and kept. Most are a DuckDB file with a table `lines(tid, item)`."""

import subprocess
import sys
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb


class MissingInputError(Exception):
    """What an input is made from is not on this machine."""


@dataclass(frozen=True)
class Folders:
    cache: Path
    scratch: Path
    """Lasts for one run of the benchmark."""
    datasets: Path | None
    make_shop: Path | None

    def dataset(self, name):
        if not (self.datasets and (self.datasets / name).exists()):
            raise MissingInputError(f"needs {name}: set SQLMINE_DATASETS to its folder")
        return str(self.datasets / name)


@dataclass(frozen=True)
class Input:
    name: str
    make: Callable[[Path, Folders], None]
    keep: bool = True
    """False for what sqlmine itself stores, which a change to sqlmine makes stale."""

    def path(self, folders):
        """The file, made now if need be. One that was left half made is never taken for whole."""
        path = (folders.cache if self.keep else folders.scratch) / self.name
        if not path.exists():
            with TemporaryDirectory(dir=path.parent) as folder:
                self.make(Path(folder, self.name), folders)
                Path(folder, self.name).replace(path)
        return path


@contextmanager
def connect(path=":memory:", *, read_only=False):
    with duckdb.connect(path, read_only=read_only) as connection:
        connection.execute("set enable_progress_bar = false")
        yield connection


def table(name, lines):
    """An input of the rows of the relation `lines(connection, folders)`."""

    def make(path, folders):
        with connect(path) as connection:
            lines(connection, folders).to_table("lines")

    return Input(f"{name}.duckdb", make)


def dataset(name, file, query):
    return table(name, lambda connection, folders: connection.sql(query, params=[folders.dataset(file)]))


def fimi(name):
    """A public data set of one basket a line."""
    query = """
        select tid, unnest(regexp_extract_all(line, '\\d+'))::bigint as item
        from read_csv($1, columns = {line: text}, header = false, auto_detect = false)
            with ordinality as file (line, tid)
    """
    return dataset(name, f"{name}.dat.gz", query)


def shop(baskets, files=1):
    """What make_shop.py writes with the seeds 1 to `files`: about ten lines a basket."""

    def make(path, folders):
        if not (folders.make_shop and folders.make_shop.exists()):
            raise MissingInputError("needs make_shop.py: give its path with --make-shop")
        parts = [str(path.with_name(f"{seed}.parquet")) for seed in range(1, files + 1)]
        for seed, part in enumerate(parts, start=1):
            subprocess.run([sys.executable, folders.make_shop, str(baskets), part, str(seed)], check=True)
        with connect(path) as connection:
            connection.read_parquet(parts).to_table("lines")

    return Input(f"shop-{baskets * files}.duckdb", make)


def derived(name, source, query):
    """An input made by a query on `source.lines`."""

    def lines(connection, folders):
        path = str(source.path(folders)).replace("'", "''")
        connection.execute(f"attach '{path}' as source (read_only)")
        return connection.sql(query)

    return table(name, lines)


def generated(name, *parts):
    """The lines of `sqlmine.generate(**part)` for each part. Parts share basket numbers, so they add up."""

    def lines(connection, folders):
        import pandas as pd

        from sqlmine.synthetic import generate

        frames = [generate(seed=seed, **part) for seed, part in enumerate(parts)]
        return connection.from_df(pd.concat(frames)).order("tid")

    return table(name, lines)


RETAIL = fimi("retail")
T10 = fimi("T10I4D100K")
BMS = fimi("BMS-WebView-2")
CHESS = fimi("chess")
CONNECT = fimi("connect")
MUSHROOM = fimi("mushroom")
ONLINE = dataset(
    "online_retail",
    "online_retail.csv.gz",
    "select InvoiceNo as tid, trim(StockCode) as item from read_csv($1, all_varchar = true)",
)
GROCERIES = dataset(
    "groceries",
    "Groceries_dataset.csv",
    """select Member_number || ' ' || Date as tid, trim(itemDescription) as item
    from read_csv($1, all_varchar = true)""",
)
WAREHOUSE = shop(3_000_000)
WAREHOUSE_TEXT = derived(
    "shop-text",
    WAREHOUSE,
    """select printf('ORD-%09d', tid) as tid, printf('SKU-%05d', item) as item
    from source.lines order by hash(rowid)""",
)
