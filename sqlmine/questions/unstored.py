"""Asking a model's questions of working tables, where storing them is not possible or not worth it."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlmine.store.stored import Stored


@dataclass(frozen=True)
class Unstored(Stored):
    working: Mapping[str, str]
    """The working table or subquery that stands in for each of these private tables."""

    def table(self, part: str) -> str:
        return self.working.get(part) or super().table(part)
