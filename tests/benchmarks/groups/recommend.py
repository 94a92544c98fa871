"""Recommending: one cart on a model of over 100,000 rules, and a million carts on the warehouse model."""

import shutil

import sqlmine

from ..inputs import RETAIL, WAREHOUSE, Input, connect
from ..jobs import Contender, Job
from ..targets import PeakBelow, Within

CART = [32, 38, 39, 41, 48, 65, 110, 170, 225, 1327]
"""Ten common items, so that far more rules apply than to the usual cart."""


def stored(name, source, carts, **options):
    """The source with a model, and a table `carts` of its first baskets."""

    def make(path, folders):
        with sqlmine.connect(shutil.copyfile(source.path(folders), path)) as database:
            database.mine("lines", **options)
            database.connection.table("lines").filter(f"tid < {carts}").to_table("carts")

    return Input(f"{name}.duckdb", make, keep=False)


RETAIL_MODEL = stored("retail-recommender", RETAIL, 0, min_support=0.0002)  # 162,466 rules
WAREHOUSE_MODEL = stored("warehouse-recommender", WAREHOUSE, 1_000_000, min_support=0.0005)


def open_model(path):
    return sqlmine.connect(path, read_only=True).model()


def after_another_cart(path):
    model = open_model(path)
    model.recommend([39])
    return model


def one_cart(name, set_up, *targets):
    contender = Contender(lambda model: model.recommend(CART), set_up=set_up)
    return Job(name, RETAIL_MODEL, {"sqlmine": contender}, targets, rows=5)


def all_carts(path, **options):
    with sqlmine.connect(path, memory_limit="2GB", threads=2, spill_folder=path.parent / "spill") as database:
        return database.model().recommend_into("offers", "carts", k=5, **options)


def check_some_carts(path, _):
    """Every 10,000th cart must have what a plain pass over the rules gives."""
    with connect(path) as connection:
        rules = sqlmine.connect(connection).model().rules()
        carts = connection.sql(
            "select tid, list(item) from carts where tid % 10000 = 0 group by tid"
        ).fetchall()
        offers = connection.sql(
            "select cart, list(item order by rank) from offers where cart % 10000 = 0 group by cart"
        )
        found = dict(offers.fetchall())
    rules = list(rules[["antecedent", "consequent", "confidence", "lift"]].itertuples(index=False))
    for number, items in carts:
        cart = set(items)
        ranked = sorted(
            (-confidence, -lift, item)
            for antecedent, consequent, confidence, lift in rules
            if cart.issuperset(antecedent)
            for item in set(consequent) - cart
        )
        expected = list(dict.fromkeys(item for *_, item in ranked))[:5]
        assert found.get(number, []) == expected, f"cart {number} should be offered {expected}"


JOBS = [
    one_cart("recommend-first-cart", open_model),
    one_cart("recommend-one-cart", after_another_cart, Within(0.01)),
    Job(
        "recommend-1m-carts",
        WAREHOUSE_MODEL,
        {"sqlmine": Contender(all_carts, lambda rows: {"rows": rows}, writes=True, check=check_some_carts)},
        [Within(30), PeakBelow(2.5)],
    ),
    Job(
        "recommend-1m-carts-filled",
        WAREHOUSE_MODEL,
        {"sqlmine": Contender(all_carts, lambda rows: {"rows": rows}, writes=True)},
        [Within(30)],
        options={"fill": True},
        rows=5_000_000,
        on_request=True,
    ),
]
