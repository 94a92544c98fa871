"""A segment's charts, as the page and a notebook both show them."""

import tomllib
from importlib.resources import files
from typing import Any

from sqlmine.report.content import MOST_ITEMS, Record, Segment
from sqlmine.report.groups import Groups
from sqlmine.report.marks import Figure, lift_axis, rule_dots, shade
from sqlmine.report.network import network
from sqlmine.report.words import label, rounded, rule_label

MOST_VALUES = 10
AXIS_LETTERS = 34

_looks = tomllib.loads((files(__package__) / "styles.toml").read_text(encoding="utf-8"))
STYLES: dict[str, Any] = {
    name: {**style, "template": {"data": style["data"], "layout": _looks["layout"] | style["layout"]}}
    for name, style in _looks["charts"].items()
}
"""Each chart's title, caption and Plotly template."""


def figures(segment: Segment) -> dict[str, Figure]:
    """The charts that have something to show."""
    makers = {"network": network, "value": _value, "pairs": _pairs, "items": _items, "rules": _rules}
    return {name: figure for name, make in makers.items() if (figure := make(segment))}


def _value(segment: Segment) -> Figure | None:
    """The best rule of each of the shortest consequents, or one dear item would fill the chart."""
    valued = [rule for rule in segment.sound if (rule.get("missed_value") or 0) > 0]
    shortest = min((len(rule["consequent"]) for rule in valued), default=0)
    best: dict[int, Record] = {}
    for rule in sorted(valued, key=lambda rule: -rule["missed_value"]):
        if len(rule["consequent"]) == shortest:
            best.setdefault(rule["consequent_id"], rule)
    rules = list(best.values())[:MOST_VALUES]
    if not rules:
        return None
    sides = [(rule["antecedent"], rule["consequent"]) for rule in rules]
    bars = {
        "type": "bar",
        "x": [round(rule["missed_value"], 2) for rule in rules],
        "customdata": [rule["missed_baskets"] for rule in rules],
        "hovertext": [rule_label(*both) for both in sides],
    }
    return _bars(bars, [" → ".join(label(" + ".join(side), 40) for side in both) for both in sides])


def _items(segment: Segment) -> Figure | None:
    items = segment.items
    if not items:
        return None
    names = [item["item"] for item in items]
    bars = {
        "type": "bar",
        "x": [rounded(item["support"]) for item in items],
        "customdata": [item["support_count"] for item in items],
        "hovertext": [label(name) for name in names],
    }
    return _bars(bars, [label(name, AXIS_LETTERS) for name in names])


def _bars(trace: dict[str, Any], labels: list[str]) -> Figure:
    return {"data": [trace], "layout": {"height": 40 + 26 * max(len(labels), 2), "yaxis": _axis(labels)}}


def _rules(segment: Segment) -> Figure | None:
    rules = segment.rules[::-1]  # The most notable are drawn last, on top.
    if not rules:
        return None
    x, y = ([rounded(rule[measure]) for rule in rules] for measure in ("support", "confidence"))
    layout = {
        "xaxis": {"type": "log", "dtick": "D2"} if max(x) > 8 * min(x) else {"type": "linear"},
        "coloraxis": lift_axis([rule["lift"] for rule in rules]),
    }
    return {"data": [rule_dots(rules, x, y)], "layout": layout}


def _pairs(segment: Segment) -> Figure | None:
    pairs = segment.pairs
    if not pairs:
        return None
    groups = Groups(largest=MOST_ITEMS, most=MOST_ITEMS)
    for pair in pairs:
        groups.link((pair["first"], pair["second"]))
    names = [name for group in groups.members for name in group]
    place = {name: index for index, name in enumerate(names)}
    shades: list[list[float | None]] = [[None] * len(names) for _ in names]
    hovers = [[""] * len(names) for _ in names]
    for pair in pairs:
        row, column = place[pair["first"]], place[pair["second"]]
        shades[row][column] = shades[column][row] = shade(pair["lift"])
        hovers[row][column] = hovers[column][row] = (
            f"{pair['support_count']:,} baskets, lift {pair['lift']:,.2f}"
        )
    cells = {"type": "heatmap", "z": shades, "text": hovers, "coloraxis": "coloraxis"}
    # The invisible tail keeps two items apart whose names are clipped to the same text.
    cells["x"] = cells["y"] = [label(name) + "\u200b" * index for index, name in enumerate(names)]
    axis = {**_axis([label(name, AXIS_LETTERS) for name in names]), "type": "category"}
    layout = {
        "height": 110 + 20 * max(len(names), 8) + 5 * min(max(map(len, names)), AXIS_LETTERS),
        "xaxis": axis,
        "yaxis": axis,
        "coloraxis": lift_axis([pair["lift"] for pair in pairs]),
    }
    return {"data": [cells], "layout": layout}


def _axis(labels: list[str]) -> dict[str, Any]:
    return {"tickvals": list(range(len(labels))), "ticktext": labels}
