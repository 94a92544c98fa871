"""The Superset bundle's own SQL against brute force. `test_superset.py` shows it in the real tool."""

from itertools import permutations
from statistics import mean

import duckdb
import pandas as pd
import pytest

import sqlmine
from sqlmine.bi.charts import EVERYTHING, FIGURES, HEAT_MAP, PAIRS, SCATTER, TABLE
from tests import oracle
from tests.bi.queries import documents, queries

DATA = {"north": oracle.random_baskets(1, items=7), None: oracle.random_baskets(2, items=6)}


def answers(db, tmp_path, **chosen):
    bundle = db.superset(tmp_path / "dashboard.zip", published="/srv/bi.duckdb")
    return {title: db.connection.execute(sql).fetchall() for title, sql in queries(bundle, **chosen).items()}


@pytest.mark.parametrize(("segment", "product"), [("north", None), (None, 3)])
def test_each_chart_is_right_for_a_segment_and_a_product(db, tmp_path, segment, product):
    lines = [
        (f"{region} {number}", item, region)
        for region, baskets in DATA.items()
        for number, basket in enumerate(baskets)
        for item in basket
    ]
    db.mine(
        pd.DataFrame(lines, columns=["tid", "item", "region"]), by="region", min_count=4, min_confidence=0.3
    )
    found = answers(db, tmp_path, segment=segment or "(none)", product=str(product or EVERYTHING))

    baskets = list(filter(None, DATA[segment]))
    n, counts = len(baskets), oracle.itemsets(baskets, 4)
    itemsets = [itemset for itemset in counts if product in (None, *itemset)]
    rules = {
        tuple(", ".join(map(str, side)) for side in sides): oracle.measures(n, *abc)
        for sides, abc in oracle.rules(counts, 0.3).items()
        if product in (None, *sides[0], *sides[1])
    }
    means = [float(mean(rule[name] for rule in rules.values())) for name in ("confidence", "lift")]
    assert [found[chart.title][0][0] for chart in FIGURES] == pytest.approx(
        [counts.get((product,), n), len(itemsets), len(rules), *means]
    )
    assert {row[:2]: row[3] for row in found[TABLE.title]} == pytest.approx(
        {sides: float(n * rule["leverage"]) for sides, rule in rules.items()}
    )
    assert {row[0]: row[3] for row in found[SCATTER.title]} == pytest.approx(
        {" → ".join(sides): float(rule["confidence"]) for sides, rule in rules.items()}
    )

    pairs = {
        pair: oracle.measures(n, counts[pair[:1]], counts[pair[1:]], counts[pair])
        for pair in counts
        if len(pair) == 2
    }
    gains = sorted((float(n * pairs[pair]["leverage"]) for pair in pairs if pair in itemsets), reverse=True)
    assert [gain for _, gain in found[PAIRS.title]] == pytest.approx(gains[:14])
    near = {item for pair in pairs if pair in itemsets for item in pair}
    assert {row[:2]: row[2] for row in found[HEAT_MAP.title]} == pytest.approx(
        {
            cell: float(pairs[pair]["lift"])
            for pair in pairs
            if set(pair) <= near
            for cell in permutations(map(str, pair))
        }
    )
    assert sorted(found["Filter: region"]) == [("(none)",), ("north",)]


@pytest.mark.parametrize("chosen", [{}, {"product": EVERYTHING}])
def test_no_rule_counts_twice(db, tmp_path, chosen):
    db.mine([[EVERYTHING, "tea"], [EVERYTHING, "tea"], ["jam"]], min_count=2)
    found = answers(db, tmp_path, **chosen)
    assert [found[chart.title] for chart in FIGURES] == [[(3,)], [(3,)], [(2,)], [(1,)], [(1.5,)]]


def test_the_bundle_opens_the_copy_read_only_and_no_other_file(shop, tmp_path, order_lines):
    with sqlmine.connect(shop.publish(tmp_path / "bi.duckdb"), read_only=True) as published:
        [database] = documents(published.superset(tmp_path / "dashboard.zip"), "databases")
    assert database["sqlalchemy_uri"] == f"duckdb:///{tmp_path}/bi.duckdb"
    with duckdb.connect(
        tmp_path / "bi.duckdb", **database["extra"]["engine_params"]["connect_args"]
    ) as reader:
        with pytest.raises(duckdb.Error, match="read-only"):
            reader.execute("drop view basket_rules")
        with pytest.raises(duckdb.PermissionException):
            reader.read_csv(str(order_lines))


def test_mistakes_are_named(shop, tmp_path):
    mine = tmp_path / "mine.zip"
    mine.write_text("mine")
    shop.mine("lines", min_count=2, min_confidence=None, name="sets")
    for message, (path, name, published) in {
        "lock the miner out": (mine, "basket", None),
        "not a bundle": (mine, "basket", "bi.duckdb"),
        "itemsets only": (mine, "sets", "bi.duckdb"),
        "must end in .zip": (tmp_path / "shop.duckdb", "basket", "bi.duckdb"),
        "its path holds": (mine, "basket", "why?.duckdb"),
    }.items():
        with pytest.raises(sqlmine.Error, match=message):
            shop.superset(path, name, published=published)
    assert mine.read_text() == "mine"
    assert documents(shop.superset(mine, published="bi.duckdb", overwrite=True), "dashboards")
