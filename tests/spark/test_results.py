"""Results on the cluster: views as tables and files, recommendations, and the command line."""

import re
import subprocess
import sys

import pandas as pd
import pytest

import sqlmine


@pytest.fixture
def model(db, lines):
    return db.mine(lines, min_count=10)


def assert_same_rows(frame, wanted):
    def ordered(rows):
        return rows.sort_values(list(rows.columns[:3]), ignore_index=True)

    assert len(wanted)
    pd.testing.assert_frame_equal(ordered(frame.toArrow().to_pandas()), ordered(wanted), check_dtype=False)


def test_views_as_tables_and_as_parquet(db, model, spark, tmp_path):
    rules = db.connection.table("basket_rules").df()
    assert_same_rows(model.to_spark(spark), rules)
    model.write_spark(spark, database="default", views="rules")
    assert_same_rows(spark.table("basket_rules"), rules)
    summary, path = model.write_spark(spark, folder=tmp_path, views=["summary", "rules"])
    assert_same_rows(spark.read.parquet(path), rules)
    assert pd.read_parquet(summary)["rules"].item() == len(rules)

    for place in ({"database": "default"}, {"folder": tmp_path}):
        with pytest.raises(sqlmine.StoreError, match=r"already holds .*basket_rules"):
            model.write_spark(spark, **place)
    assert not spark.catalog.tableExists("basket_items")
    assert not (tmp_path / "basket_items").exists()
    fewer = db.mine([[1, 2]], min_count=1)
    fewer.write_spark(spark, folder=tmp_path, views="rules", overwrite=True)
    assert len(pd.read_parquet(path)) == 2


def test_recommendations(model, frame, lines):
    options = {"k": 3, "fill": True, "sort_by": "lift"}
    offers = model.recommend_on_spark(frame, partitions=3, **options)
    assert_same_rows(offers, model.recommend_all(lines, **options))


def test_recommendations_by_segment_with_a_taxonomy(db, frame):
    frame = frame.selectExpr("*", "length(tid) as store", "right(item, 1) as aisle")
    lines, columns = frame.toArrow(), {"basket": "tid", "item": "item"}
    model = db.mine(lines, by="store", taxonomy="aisle", min_count=8, max_length=3, **columns)
    assert_same_rows(model.recommend_on_spark(frame, **columns), model.recommend_all(lines, **columns))


def test_mistakes_show_before_any_job(model, spark, frame, no_jobs):
    with pytest.raises(sqlmine.OptionError, match="no option 'kk'"):
        model.recommend_on_spark(frame, kk=2)
    with pytest.raises(sqlmine.OptionError, match="Name their column as basket"):
        model.recommend_on_spark(frame.selectExpr("array(item) as items"))
    with pytest.raises(sqlmine.OptionError, match="no view 'rule'"):
        model.to_spark(spark, "rule")
    with pytest.raises(sqlmine.OptionError, match="Give database"):
        model.write_spark(spark)


def test_the_command_line(lines, tmp_path):
    lines.to_parquet(tmp_path / "lines.parquet")

    def mine(*more):
        command = [
            sys.executable,
            "-m",
            "sqlmine",
            "mine",
            "lines.parquet",
            "--min-count",
            "10",
            "--format",
            "csv",
        ]
        return subprocess.run(
            [*command, *more], cwd=tmp_path, capture_output=True, text=True, check=True
        ).stdout

    assert mine("--spark", "local[1]") == mine()


def test_the_manuals_examples(spark, order_lines, tmp_path, monkeypatch):
    page = order_lines.parent.parent / "docs" / "scale.md"
    code = "".join(re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL))
    monkeypatch.chdir(tmp_path)
    # Executors have working folders of their own.
    exec(code.replace('"data/', f'"{order_lines.parent}/').replace('"/lake/', f'"{tmp_path}/'), names := {})
    names["db"].close()
    assert (
        len(pd.read_parquet(tmp_path / "mined" / "basket_rules")) == spark.table("basket_rules").count() > 0
    )
    assert spark.table("offers").count() > 0
