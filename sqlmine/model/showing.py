"""Showing a model: charts and the report."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlmine.model.base import Handle
from sqlmine.report.target import page_path

if TYPE_CHECKING:
    from sqlmine.report.notebook import Charts


class Showing(Handle):
    """Its methods import Plotly when they are called, so that mining does not wait for it."""

    def report(self, path: str | PathLike[str], **filters: Any) -> Path:
        """Write one HTML file that works offline, with the summary, charts and the most notable rules.

        It takes the filters of `rules()`, such as `contains` or `segment`, and returns the path.
        """
        from sqlmine.report import content, page

        target = page_path(path)
        with self._open() as (workspace, stored):
            segments = content.gather(workspace, stored, filters)
        page.write(target, stored, segments, filters)
        return target

    def charts(self, **filters: Any) -> Charts:
        """The report's charts, as Plotly figures by name. With `by`, of `segment` or else the largest."""
        from sqlmine.report import content, notebook

        with self._open() as (workspace, stored):
            largest, *_ = content.gather(workspace, stored, filters, most_segments=1)
        return notebook.charts(largest, segmented=stored.segmented)
