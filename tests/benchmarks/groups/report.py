"""The report of a model of 2.8M rules, and of one with hundreds of segments and long item names."""

import json
import re
import shutil

import sqlmine

from ..inputs import RETAIL, Input
from ..jobs import Contender, Job
from ..targets import Within
from .reading import MODEL


def store_segments(path, folders):
    with sqlmine.connect(shutil.copyfile(RETAIL.path(folders), path)) as database:
        lines = database.connection.sql(
            "select tid, repeat('a long name ', 40) || item as item, tid % 500 as store from lines"
        )
        database.mine(lines, by="store", min_count=3, min_confidence=0.3, max_length=4)


def write(path):
    with sqlmine.connect(path, read_only=True) as database:
        return database.model("basket").report(path.with_suffix(".html"))


def digest(page):
    views = json.loads(re.search('id="views">(.*?)</script>', page.read_text(encoding="utf-8"))[1])
    return {"rows": sum(len(view["rules"]) for view in views)}


def check(_, page):
    assert page.stat().st_size < 10_000_000, f"The page has {page.stat().st_size:,} bytes."


REPORT = {"sqlmine": Contender(write, digest, check=check)}
JOBS = [
    Job("report-retail", MODEL, REPORT, [Within(5)], rows=5000),
    Job("report-segments", Input("retail-segments.duckdb", store_segments, keep=False), REPORT, [Within(5)]),
]
