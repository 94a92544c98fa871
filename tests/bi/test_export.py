import csv

import duckdb
import pytest

import sqlmine


def test_parquet_files_equal_the_views(db, order_lines, tmp_path):
    db.mine(order_lines, "order_id", "product", min_support=0.02, by="store")
    files = db.export(tmp_path / "out")
    names = db.connection.sql("select view_name from duckdb_views() where not internal").fetchall()
    assert {file.stem for file in files} == {name for (name,) in names}
    for file in files:
        written, view = duckdb.read_parquet(str(file)), db.connection.view(file.stem)
        assert (written.columns, written.types) == (view.columns, view.types)
        assert sorted(written.fetchall(), key=repr) == sorted(view.fetchall(), key=repr)


def test_csv_keeps_text_as_text_and_names_stay_in_the_folder(db, tmp_path):
    db.mine([["=1+1", "牛奶"], ["=1+1", "牛奶"], ["tea"]], min_count=2, name="../up")
    files = db.export(tmp_path / "out", format="csv")
    assert {file.parent for file in files} == set(tmp_path.iterdir()) == {tmp_path / "out"}
    with (tmp_path / "out" / "..%2Fup_rules.csv").open(encoding="utf-8-sig") as file:
        rules = {(row["antecedent"], row["conviction"]) for row in csv.DictReader(file)}
    assert rules == {("'=1+1", "inf"), ("牛奶", "inf")}


def test_only_unchanged_files_of_an_export_are_replaced(shop, tmp_path):
    rules, items = tmp_path / "basket_rules.csv", tmp_path / "basket_items.csv"
    rules.write_text("mine")
    with pytest.raises(sqlmine.Error, match=r"basket_rules\.csv"):
        shop.export(tmp_path, format="csv")
    assert rules.read_text() == "mine" and not items.exists()

    shop.export(tmp_path, format="csv", overwrite=True)
    shop.export(tmp_path)
    shop.mine([["egg", "ham"]], min_count=1)
    shop.export(tmp_path, format="csv")
    assert "egg" in rules.read_text()

    items.write_text(items.read_text() + "my note")
    with pytest.raises(sqlmine.Error, match=r"changed since: 'basket_items\.csv'"):
        shop.export(tmp_path, format="csv")


def test_views_that_name_baskets_are_written_on_request(extended, tmp_path):
    asked = {file.name for file in extended.export(tmp_path / "out", keys=True)}
    plain = {file.name for file in extended.export(tmp_path / "out")}
    assert asked - plain == {"basket_matches.parquet", "basket_latest.parquet"}
    assert {file.name for file in (tmp_path / "out").glob("*.parquet")} == plain


def test_views_that_cannot_be_known_are_left_out_with_a_note(shop, tmp_path, caplog):
    shop.mine("lines", min_count=2, max_length=2)
    names = {file.stem for file in shop.export(tmp_path)}
    assert "basket_rules" in names and not names & {"basket_closed_itemsets", "basket_maximal_itemsets"}
    assert "basket_closed_itemsets is left out" in caplog.text


def test_mistakes_are_named(shop, tmp_path):
    with pytest.raises(sqlmine.Error, match="format must be"):
        shop.export(tmp_path, format="xlsx")
    with pytest.raises(sqlmine.Error, match="cannot be used as a folder"):
        shop.export(tmp_path / "shop.duckdb")
