"""The dashboard in a real Superset, driven in Chromium: `pytest -m superset`.

Screenshots go to the folder that SQLMINE_SCREENSHOTS names, or else to pytest's own.
"""

import json
import os
import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pandas as pd
import pytest

import sqlmine
from sqlmine.bi.charts import CHARTS, FIGURES, HEAT_MAP, PAIRS, POINTS, SCATTER, TABLE
from tests.bi import superset_server

pytestmark = pytest.mark.superset
PATIENCE = 60_000
MARKUP = "<b>bold</b><img src=x onerror=alert(1)>"
ODD_NAME = 'it\'s: 100% "odd"'
ODD_BASKETS = [["bag", MARKUP, "牛奶"]] * 3 + [["bag", "牛奶"], ["bag", "tea"], ["bag", "tea"]]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("superset")


@pytest.fixture(scope="module")
def shop(folder, order_lines):
    with sqlmine.connect(folder / "shop.duckdb") as db:
        db.mine(order_lines, "order_id", "product", min_support=0.005, min_confidence=0.3)
        db.mine(order_lines, "order_id", "product", min_support=0.01, by="store", name="stores")
        db.mine(ODD_BASKETS, min_count=2, name=ODD_NAME)
        db.mine(ODD_BASKETS, min_count=2, name="changing")
        db.publish(folder / "bi.duckdb")
        yield db


@pytest.fixture(scope="module")
def server(folder, shop):
    with superset_server.started(folder) as server:
        for name in shop.models():
            server.load(shop.superset(folder / "dashboard.zip", name, published=folder / "bi.duckdb"))
        yield server


@pytest.fixture(scope="module")
def browser(server):
    from playwright.sync_api import expect, sync_playwright

    chromium = shutil.which("chromium")
    assert chromium, "Chromium is not on PATH. On Debian: apt-get install chromium"
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        no_other_host = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=chromium, args=[no_other_host])
        context = browser.new_context(base_url=server.url, viewport={"width": 1500, "height": 1880})
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.goto("/login/")
        page.locator("#username").fill(superset_server.USER)
        page.locator("#password").fill(server.password)
        page.locator("[type=submit]").click()
        page.wait_for_url("**/welcome/")
        page.close()
        yield context
        browser.close()


class Dashboard:
    """An open dashboard, with the rows that Superset last sent for each chart."""

    def __init__(self, browser):
        self.page = browser.new_page()
        self.replies, self.faults = {}, []
        self.page.on("response", self._note)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("dialog", lambda dialog: (self.faults.append(dialog.message), dialog.dismiss()))
        self.page.on("requestfailed", self._note_failure)

    def _note(self, response):
        url = urlsplit(response.url)
        if url.hostname not in ("127.0.0.1", None) or ("/api/" in url.path and response.status >= 400):
            self.faults.append(f"{response.status} {response.url}")
        if url.path == "/api/v1/chart/data" and (
            chart := response.request.post_data_json["form_data"].get("slice_id")
        ):
            self.replies[chart] = response

    def _note_failure(self, request):
        if urlsplit(request.url).hostname != "127.0.0.1" and request.failure != "csp":
            self.faults.append(f"tried {request.url}")

    def api(self, path):
        return self.page.request.get(f"/api/v1/{path}").json()["result"]

    def open(self, name):
        [found] = [
            row for row in self.api("dashboard/") if row["dashboard_title"] == f"Bought together: {name}"
        ]
        self.ids = {chart["slice_name"]: chart["id"] for chart in self.api(f"dashboard/{found['id']}/charts")}
        self._load(lambda: self.page.goto(found["url"]), len(CHARTS))

    def choose(self, column, value, charts=CHARTS):
        """Pick a value in a filter, and wait for the charts that it concerns."""
        self.page.locator(f"input#NATIVE_FILTER-{column}").focus()
        self.page.keyboard.type(value)
        self.page.locator(
            ".ant-select-dropdown:visible .ant-select-item-option", has_text=re.compile(f"^{value}$")
        ).click()
        self.page.keyboard.press("Escape")
        self._load(self.page.get_by_role("button", name="Apply filters").click, len(charts))

    def _load(self, action, charts):
        from playwright.sync_api import expect

        before = dict(self.replies)
        action()
        while sum(reply is not before.get(chart) for chart, reply in self.replies.items()) < charts:
            self.page.wait_for_event("response")
        expect(self.page.locator(".dashboard-chart .loading")).to_have_count(0)
        expect(self.page.locator(".dashboard-chart .slice_container")).to_have_count(len(CHARTS))

    def chart(self, chart):
        return self.page.locator(f"#chart-id-{self.ids[chart.title]}")

    def rows(self, chart):
        """The reply must be strict JSON, which has no Infinity and no NaN."""
        reply = json.loads(self.replies[self.ids[chart.title]].text(), parse_constant=pytest.fail)
        return reply["result"][0]["data"]

    def shows(self, baskets, itemsets, rules):
        from playwright.sync_api import expect

        counts = [f"{count:,}" for count in (baskets, len(itemsets), len(rules))]
        means = [f"{rules['confidence'].mean():.1%}", f"{rules['lift'].mean():,.2f}"]
        for chart, figure in zip(FIGURES, counts + means, strict=True):
            expect(self.chart(chart).locator(".header-line")).to_have_text(figure, timeout=20_000)
        for chart in (PAIRS, HEAT_MAP, SCATTER):
            expect(self.chart(chart).locator("canvas").first).to_be_visible()

    def table(self):
        lines = self.chart(TABLE).locator("tbody tr")
        lines.first.wait_for()
        return [line.locator("td").all_inner_texts() for line in lines.all()]


@pytest.fixture
def dashboard(browser, folder, request):
    dashboard = Dashboard(browser)
    yield dashboard
    dashboard.page.wait_for_timeout(1500)  # Until the charts have stopped moving.
    dashboard.page.screenshot(
        path=Path(os.environ.get("SQLMINE_SCREENSHOTS", folder), f"{request.node.name}.png")
    )
    dashboard.page.close()
    assert dashboard.faults == []


def test_the_page_shows_the_models_figures(dashboard, shop):
    model = shop.model()
    rules, itemsets = model.rules(), model.itemsets()
    dashboard.open("basket")
    dashboard.shows(3000, itemsets, rules)

    best = rules.sort_values("leverage", ascending=False)
    by_label = {(", ".join(rule.antecedent), ", ".join(rule.consequent)): rule for rule in rules.itertuples()}
    table = dashboard.table()
    assert [line[3] for line in table] == [f"{3000 * leverage:,.0f}" for leverage in best["leverage"][:10]]
    for antecedent, consequent, count, _, support, confidence, lift, _ in table:
        rule = by_label[antecedent, consequent]
        assert (count, lift) == (f"{rule.support_count:,}", f"{rule.lift:,.2f}")
        assert float(support[:-1]) == pytest.approx(100 * rule.support, abs=0.0051)
        assert float(confidence[:-1]) == pytest.approx(100 * rule.confidence, abs=0.051)

    points = dashboard.rows(SCATTER)
    assert len(points) == POINTS < len(rules)
    assert min(point["Support"] * (1 - 1 / point["Lift"]) for point in points) == pytest.approx(
        best["leverage"].iloc[POINTS - 1]
    )
    for point in points:
        rule = by_label[tuple(point["rule"].split(" → "))]
        assert (point["Support"], point["Confidence"]) == pytest.approx((rule.support, rule.confidence))

    share = dict(zip(itemsets["itemset"], itemsets["support"], strict=True))
    cells = dashboard.rows(HEAT_MAP)
    assert len(cells) > 20
    for cell in cells:
        one, other = sorted([cell["item"], cell["partner"]])
        assert cell["Lift"] == pytest.approx(share[one, other] / share[one,] / share[other,])


def test_filters_change_the_figures(dashboard, shop, order_lines):
    model = shop.model()
    itemsets = model.itemsets()
    with_pasta = itemsets[["pasta" in itemset for itemset in itemsets["itemset"]]]
    baskets = pd.read_csv(order_lines).query("product == 'pasta'")["order_id"].nunique()
    dashboard.open("basket")
    dashboard.choose("product", "pasta")
    dashboard.shows(baskets, with_pasta, model.rules(contains=["pasta"]))
    assert {row["pair"].partition(" + ")[0] for row in dashboard.rows(PAIRS)} == {"pasta"}
    assert all("pasta" in f"{line[0]} {line[1]}" for line in dashboard.table())

    strong = model.rules(contains=["pasta"], min_lift=10)
    assert 0 < len(strong) < len(model.rules(contains=["pasta"]))
    dashboard.choose(
        "lift_band", "10 or more", [chart for chart in CHARTS if chart.dataset.endswith("rules")]
    )
    dashboard.shows(baskets, with_pasta, strong)


def test_each_segment_has_its_own_figures(dashboard, shop, order_lines):
    model = shop.model("stores")
    baskets = pd.read_csv(order_lines).groupby("store")["order_id"].nunique()
    dashboard.open("stores by segment")
    dashboard.shows(baskets["Campus"], model.itemsets(segment="Campus"), model.rules(segment="Campus"))
    dashboard.choose("segment", "Harbour")
    dashboard.shows(baskets["Harbour"], model.itemsets(segment="Harbour"), model.rules(segment="Harbour"))


def test_infinity_null_and_markup_break_nothing(dashboard, shop):
    model = shop.model(ODD_NAME)
    rules = model.rules()
    assert rules["conviction"].isna().any() and (rules["conviction"] == float("inf")).any()
    dashboard.open(ODD_NAME)
    dashboard.shows(6, model.itemsets(), rules)
    sent = [row["conviction"] for row in dashboard.rows(TABLE)]
    assert len(sent) == len(rules)
    assert sorted(filter(None, sent)) == pytest.approx(sorted(rules.query("conviction < inf")["conviction"]))
    # Superset shows the tags as text, though it drops their attributes.
    shown = [(line[0].partition(" ")[0], line[1], line[-1]) for line in dashboard.table()]
    assert ("<b>bold</b><img", "牛奶", "N/A") in shown
    assert dashboard.chart(TABLE).locator("td b, td img").count() == 0


def test_a_new_copy_shows_up(dashboard, shop, folder):
    model = shop.model("changing")
    dashboard.open("changing")
    dashboard.shows(6, model.itemsets(), model.rules())
    shop.mine([*ODD_BASKETS, ["tea", "jam"], ["tea", "jam"]], min_count=2, name="changing")
    shop.publish(folder / "bi.duckdb")
    dashboard.open("changing")
    dashboard.shows(8, model.itemsets(), model.rules())


def test_a_second_import_adds_no_twin(dashboard, server, shop, folder):
    before = [
        len(dashboard.api(f"{kind}/?q=(page_size:100)")) for kind in ("database", "dataset", "dashboard")
    ]
    assert before == [1, 20, 4]
    server.load(shop.superset(folder / "dashboard.zip", published=folder / "bi.duckdb"))
    assert [
        len(dashboard.api(f"{kind}/?q=(page_size:100)")) for kind in ("database", "dataset", "dashboard")
    ] == before
