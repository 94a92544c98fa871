"""The network of the most notable rules. Each group of linked items is a ring, so that no labels collide."""

from collections.abc import Iterator
from itertools import chain
from math import sqrt

from sqlmine.report.content import Record, Segment
from sqlmine.report.groups import Groups
from sqlmine.report.marks import Figure, lift_axis, rule_dots
from sqlmine.report.words import fitting, label, wrapped

MOST_GROUPS = 9
LARGEST_GROUP = 8
MOST_RULES = 45
# In pixels, as the page draws them.
WIDTH, ROW, PADDING, GUTTER, LETTER = 1020, 68, 36, 5, 7

Point = tuple[float, float]
Box = tuple[float, float, float, float]


def network(segment: Segment) -> Figure | None:
    groups, rules = _choose(segment.sound)
    if not rules:
        return None
    names = [name for group in groups for name in group]
    short = all(len(name) <= fitting(name, 26) for name in names)
    columns, letters = (3, 14) if short else (2, 23)
    places: dict[str, Point] = {}
    boxes, sides = [], {}
    for group, box in _boxes(groups, columns, WIDTH / columns):
        left, top, right, bottom = box
        radius = min(36 + 10 * len(group), (right - left) / 2 - 10 - LETTER * letters)
        boxes.append(box)
        for name, (x, y) in zip(group, _ring(len(group), radius), strict=True):
            places[name] = (round((left + right) / 2 + x), round((top + bottom) / 2 + y))
            sides[name] = "middle left" if x < 0 else "middle right"
    dots = [_dot(rule, places) for rule in rules]
    lines: list[Point | tuple[None, None]] = []
    arrows = lines.copy()
    for rule, dot in zip(rules, dots, strict=True):
        for item in rule["antecedent"]:
            lines += [places[item], dot, (None, None)]
        for item in rule["consequent"]:
            arrows += [dot, places[item], (None, None)]
    items = {
        "text": [wrapped(item, letters, 3) for item in places],
        "hovertext": [label(item) for item in places],
        "textposition": list(sides.values()),
    }
    marks = rule_dots(rules, [x for x, _ in dots], [y for _, y in dots])
    commonest = max(rule["support_count"] for rule in rules)
    marks["marker"]["size"] = [round(8 + 10 * sqrt(rule["support_count"] / commonest)) for rule in rules]
    height = boxes[-1][-1]
    return {
        "data": [
            _trace(lines),
            {**_trace(arrows), "marker": {"size": [0, 9, 0] * (len(arrows) // 3)}},
            {**_trace(list(places.values())), **items},
            marks,
        ],
        "layout": {
            "height": height + 52,
            "shapes": [dict(zip(("x0", "y0", "x1", "y1"), box, strict=True)) for box in boxes],
            "xaxis": {"range": [0, WIDTH]},
            "yaxis": {"range": [height, 0]},
            "coloraxis": lift_axis([rule["lift"] for rule in rules]),
        },
    }


def _choose(rules: list[Record]) -> tuple[list[list[str]], list[Record]]:
    """The first rules that fit and make only links that no earlier rule has made."""
    groups = Groups(LARGEST_GROUP, MOST_GROUPS)
    drawn: list[Record] = []
    links: set[frozenset[str]] = set()
    for rule in rules[: MOST_RULES * 4]:
        own = {frozenset((first, second)) for first in rule["antecedent"] for second in rule["consequent"]}
        wanted = own.isdisjoint(links) and len(drawn) < MOST_RULES
        if wanted and groups.link(chain(rule["antecedent"], rule["consequent"])):
            drawn.append(rule)
            links |= own
    return groups.members, drawn


def _boxes(groups: list[list[str]], columns: int, width: float) -> Iterator[tuple[list[str], Box]]:
    """Each group with its left, top, right and bottom. Groups of a height share a row."""
    groups = sorted(groups, key=lambda group: -((len(group) + 1) // 2))
    top = 0
    for start in range(0, len(groups), columns):
        row = groups[start : start + columns]
        bottom = top + (len(row[0]) - 1) // 2 * ROW + 2 * PADDING
        for column, group in enumerate(row):
            yield group, (width * column + GUTTER, top, width * (column + 1) - GUTTER, bottom)
        top = bottom + 2 * GUTTER


def _ring(size: int, radius: float) -> list[Point]:
    """Points down the left side of an oval and up its right, evenly spaced in height."""
    points = []
    for side, count in ((-1, size // 2), (1, size - size // 2)):
        for place in range(count):
            offset = place - (count - 1) / 2
            points.append((side * radius * sqrt(1 - (2 * offset / count) ** 2), -side * offset * ROW))
    return points


def _dot(rule: Record, places: dict[str, Point]) -> Point:
    """Nearer the if side than halfway, so that the dots of two links that cross stay apart."""

    def middle(side: str, axis: int) -> float:
        return sum(places[item][axis] for item in rule[side]) / len(rule[side])

    x, y = (round(0.62 * middle("antecedent", axis) + 0.38 * middle("consequent", axis)) for axis in (0, 1))
    return x, y


def _trace(points: list[Point | tuple[None, None]]) -> dict[str, object]:
    return {"type": "scatter", "x": [x for x, _ in points], "y": [y for _, y in points]}
