"""Recommending from a model."""

import logging
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from sqlmine.ground.errors import OptionError
from sqlmine.ground.workspace import Workspace
from sqlmine.input import InputOptions, Lines, read
from sqlmine.mining.options import pick
from sqlmine.model.base import Handle
from sqlmine.questions import files, one_cart
from sqlmine.questions.arguments import check_known
from sqlmine.questions.matching import unknown_segments
from sqlmine.questions.naming import BLANK, Segments, check_segmented
from sqlmine.questions.recommending import Ranking, Rulebook, check_table, recommend
from sqlmine.store.stored import Stored

logger = logging.getLogger("sqlmine")


class Recommending(Handle):
    def recommend(
        self,
        items: object,
        k: int = 5,
        *,
        sort_by: str = "confidence",
        min_lift: float | None = None,
        fill: bool = False,
        segment: object = None,
        level: str | None = None,
    ) -> pd.DataFrame:
        """The k best items to offer with a cart: `item`, `confidence`, `lift` and `rule_id`.

        A rule applies when the cart holds its whole antecedent. Each item that the cart lacks comes once,
        with its best rule. Items that the model does not know are ignored.

        Args:
            sort_by: The measure to rank by. Ties go by confidence, then lift, then item.
            min_lift: Use only the rules with at least this lift.
            fill: Fill up to k with the commonest items. The column `popular` marks them.
            segment: The cart's segment, in a model that was mined with `by`.
            level: Offer the categories of this level of the taxonomy, in place of items.
        """
        ranking = Ranking(k, sort_by, min_lift, fill, level)
        with self._jobs.start() as workspace:
            ready = one_cart.ready(workspace, self.name, ranking, self._jobs.tracer)
            return ready.recommend(items, segment, ranking)

    def recommend_all(self, carts: object, **options: Any) -> pd.DataFrame:
        """`recommend()` for every cart of a source, with the columns `cart` and `rank` in front.

        Args:
            carts: Any source that `mine()` takes.
            basket, item, layout, ...: How to read it, as in `mine()`.
            k, sort_by, min_lift, fill, level: As in `recommend()`.
            by, segment: The column with each cart's segment, by default named as when the model was mined;
                or one segment for all carts.
        """
        with self._open() as (workspace, stored):
            return workspace.frame("questions/all_of", rows=_rows(workspace, stored, carts, **options))

    def recommend_into(self, table: str, carts: object, *, overwrite: bool = False, **options: Any) -> int:
        """Keep what `recommend_all()` gives as a table of the database, and return its number of rows."""
        with self._open() as (workspace, stored):
            check_table(workspace, table, carts, overwrite=overwrite)
            rows = _rows(workspace, stored, carts, **options)
            [count] = workspace.row(
                "questions/recommending/write_table", name=table, rows=rows, overwrite=overwrite
            )
        return int(count)

    def write_recommendations(self, path: str | PathLike[str], carts: object, **options: Any) -> None:
        """Write what `recommend_all()` gives to a .csv, .json or .parquet file."""
        target = Path(path).expanduser()
        files.format_of(target)
        with self._open() as (workspace, stored):
            files.write(workspace, _rows(workspace, stored, carts, **options), target)


def _rows(
    workspace: Workspace,
    model: Stored,
    carts: object,
    /,
    by: str | None = None,
    segment: object = None,
    **options: Any,
) -> str:
    known = [*(field.name for kind in (Ranking, InputOptions) for field in fields(kind)), "by", "segment"]
    check_known(options, known)
    if by is not None and segment is not None:
        raise OptionError("Give by (a column of segments) or segment (one for all carts), not both.")
    if by is not None:
        check_segmented(model)
    ranking = Ranking(**pick(Ranking, options))
    book = Rulebook.of(model, ranking)
    extra = {}
    if segment is not None:
        book = book.within(Segments.of(workspace, model).one(segment))
    elif model.segmented:
        extra["segment"] = by or model.record["by"]
    workspace.progress("Reading the carts")
    lines = read(workspace, carts, InputOptions(**pick(InputOptions, options)), extra)
    if extra:
        _check_segments(workspace, model, lines)
    return recommend(workspace, lines, book, ranking, segmented=model.segmented)


def _check_segments(workspace: Workspace, model: Stored, carts: Lines) -> None:
    count, example = unknown_segments(workspace, carts, model.supports)
    if count:
        logger.warning(
            f"Carts in a segment that the model lacks, such as {example or BLANK!r}, get no recommendation: "
            f"{count:,}. Give them one of its segments, or use a model without by."
        )
