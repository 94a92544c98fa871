"""What the report and the charts hold, read without a browser."""

import json
import re
from collections import Counter
from itertools import combinations

import pandas as pd
import pytest
from click.testing import CliRunner

import sqlmine
from sqlmine.cli import main
from sqlmine.report import content


def written(model, folder, **filters):
    """The page's opening sentences, and the data of its segments."""
    page = model.report(folder / "report.html", **filters).read_text(encoding="utf-8")
    scope = re.sub("<.*?>", "", re.search('<p id="scope">(.*?)</p>', page, re.DOTALL)[1])
    return " ".join(scope.split()), json.loads(re.search('id="views">(.*?)</script>', page)[1])


def sides(view):
    return [tuple(tuple(view["names"][place] for place in side) for side in row[:2]) for row in view["rules"]]


def test_a_small_model_is_shown_whole_with_its_own_figures(shop, tmp_path):
    scope, [view] = written(shop, tmp_path)
    rules = shop.rules(include=["significance", "redundancy"]).set_index(["antecedent", "consequent"])
    assert f"all {len(rules):,} rules" in scope
    assert sorted(sides(view)) == sorted(rules.index)
    columns = ["rule_id", "support_count", "antecedent_count", "support", "confidence", "lift"]
    expected = rules.loc[sides(view), [*columns, "consequent_support", "significant", "redundant"]]
    assert expected.significant.nunique() == expected.redundant.nunique() == 2
    for row, wanted in zip(view["rules"], expected.astype(float).to_numpy(), strict=True):
        assert row[2:] == pytest.approx(list(wanted), rel=1e-4)


def test_the_rules_of_one_rare_itemset_do_not_crowd_out_the_others(db, tmp_path, monkeypatch):
    monkeypatch.setattr(content, "MOST_ROWS", 40)
    rare = [[f"rare {number}" for number in range(9)]] * 5
    common = [[f"left {number}", f"right {number}"] for number in range(15) for _ in range(12)]
    model = db.mine(rare + common, min_count=5)
    total = 3**9 - 2**10 + 1 + 30
    assert model.rules(limit=40).antecedent.str[0].str.startswith("rare").all()

    scope, [view] = written(model, tmp_path)
    assert f"40 of {total:,} rules" in scope
    assert {((f"left {number}",), (f"right {number}",)) for number in range(15)} <= set(sides(view))
    assert all(len(antecedent) == len(consequent) == 1 for antecedent, consequent in sides(view))


def test_charts_agree_with_counts_of_the_source(shop, order_lines):
    baskets = pd.read_csv(order_lines).groupby("order_id")["product"].agg(lambda names: sorted(set(names)))
    singles = Counter(name for basket in baskets for name in basket)
    pairs = Counter(pair for basket in baskets for pair in combinations(basket, 2))
    charts = shop.charts()
    assert list(charts) == ["network", "pairs", "items", "rules"]

    [bars] = charts["items"].data
    assert list(bars.customdata) == [singles[name] for name in charts["items"].layout.yaxis.ticktext]
    assert list(bars.customdata) == [count for _, count in singles.most_common(20)]

    names = charts["pairs"].layout.yaxis.ticktext
    assert len(names) == 20
    for first, row in zip(names, charts["pairs"].data[0].z, strict=True):
        for second, shade in zip(names, row, strict=True):
            count = pairs[min(first, second), max(first, second)]
            lift = len(baskets) * count / (singles[first] * singles[second])
            assert shade is None if count < 15 else 2**shade == pytest.approx(lift, rel=0.01)

    [dots] = charts["rules"].data
    assert sorted(dots.y) == pytest.approx(sorted(shop.rules().confidence), rel=1e-4)
    assert {"gin", "tonic", "limes"} <= set(charts["network"].data[2].text)


def test_a_notebook_shows_every_chart(shop, monkeypatch):
    shown = []
    monkeypatch.setattr("plotly.io.show", lambda figure: shown.append(figure.layout.title.text))
    shop.charts()._ipython_display_()
    assert len(shown) == 4
    assert shown[-1] == "Support against confidence (1,011 of 1,011 rules)"


def test_each_segment_has_its_own_rules_and_money(stores, tmp_path):
    _, views = written(stores, tmp_path)
    assert [view["label"] for view in views] == ["Central", "Harbour", "Campus", "Meadow"]
    for view in views:
        rules = stores.rules(segment=view["label"], include="value").set_index("rule_id")
        assert len(view["rules"]) == len(rules)
        for row in view["rules"]:
            money = rules.loc[row[2], ["rule_value", "missed_baskets", "missed_value"]]
            assert row[-3:] == pytest.approx(list(money), abs=0.006)

    charts = stores.charts(segment="Harbour")
    assert "salmon" in charts["network"].data[2].text
    assert charts["value"].layout.title.text.endswith("Harbour")
    with pytest.raises(sqlmine.Error, match=r"no segment 'Harbor'.*Harbour"):
        stores.charts(segment="Harbor")


def test_filters_narrow_the_report(shop, tmp_path):
    scope, [view] = written(shop, tmp_path, contains="gin", min_lift=5)
    rules = shop.rules(contains="gin", min_lift=5)
    assert sorted(sides(view)) == sorted(zip(rules.antecedent, rules.consequent, strict=True))
    assert "contains=&#39;gin&#39;" in scope
    assert "keep none of the 1,011 rules" in written(shop, tmp_path, min_lift=1000)[0]
    with pytest.raises(sqlmine.Error, match="Leave out limit"):
        shop.report(tmp_path / "report.html", limit=5)


@pytest.mark.parametrize(
    "options",
    [
        {"taxonomy": ["category", "department"], "max_length": 2, "min_support": 0.02},
        {"consequent": ["tonic"], "min_length": 3, "min_support": 0.005},
        {"top": 30},
    ],
    ids=lambda options: next(iter(options)),
)
def test_every_kind_of_model_has_a_report(db, order_lines, tmp_path, options):
    model = db.mine(order_lines, basket="order_id", item="product", **options)
    _, [view] = written(model, tmp_path)
    rules = model.rules()
    assert set(sides(view)) == set(zip(rules.antecedent, rules.consequent, strict=True))
    assert view["charts"].keys() == {"network", "pairs", "items", "rules"}


def test_many_segments_of_long_names_stay_under_ten_megabytes(db, tmp_path):
    lines = pd.DataFrame(
        (f"{store}/{basket}", f"{store} {item} {'长名<' * 200}", store)
        for store in range(300)
        for basket in range(6)
        for item in range(basket % 2 * 4, basket % 2 * 4 + 4)
    ).set_axis(["tid", "item", "store"], axis="columns")
    scope, views = written(db.mine(lines, by="store", min_count=2), tmp_path)
    assert (tmp_path / "report.html").stat().st_size < 10_000_000
    assert len(views) == 300
    assert f"{sum(len(view['rules']) for view in views):,} of 30,000 rules" in scope
    assert "charts" in views[0]
    assert "charts" not in views[-1]


def test_the_page_holds_no_basket_key_and_no_folder(db, tmp_path):
    source = tmp_path / "private folder" / "lines.csv"
    source.parent.mkdir()
    source.write_text("tid,item\n" + "".join(f"secret{n},tea\nsecret{n},milk\n" for n in range(9)))
    page = db.mine(source, min_count=2).report(source.with_name("page.html")).read_text(encoding="utf-8")
    assert "lines.csv" in page
    assert not re.search(r"secret\d|private folder", page)
    assert tmp_path.name not in page


def test_only_a_page_is_overwritten(shop, tmp_path):
    for name in ("orders.csv", "orders.html"):
        (tmp_path / name).write_text("tid,item\n1,<html>\n")
        with pytest.raises(sqlmine.Error, match=r"must end in \.html|not an HTML page"):
            shop.report(tmp_path / name)
        assert (tmp_path / name).read_text() == "tid,item\n1,<html>\n"
    (tmp_path / "folder.html").mkdir()
    for name in ("folder.html", "missing/page.html"):
        with pytest.raises(sqlmine.Error, match=r"cannot be written|Choose another"):
            shop.report(tmp_path / name)
    assert "all 1,011 rules" in written(shop, tmp_path)[0]
    assert "filters keep" in written(shop, tmp_path, contains="gin")[0]


def test_the_command_reads_a_stored_model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with sqlmine.connect("shop.duckdb") as db:
        db.mine([[1, 2], [1, 2], [3]], min_count=2)
    result = CliRunner().invoke(main, ["report", "--db", "shop.duckdb"], catch_exceptions=False)
    assert (result.exit_code, result.stderr) == (0, "Wrote report.html.\n")
    assert "This page shows all 2 rules." in (tmp_path / "report.html").read_text(encoding="utf-8")
    result = CliRunner().invoke(
        main, ["report", "shop.duckdb", "--db", "shop.duckdb"], catch_exceptions=False
    )
    assert result.exit_code != 0
    assert "must end in .html" in result.stderr
