"""The report in headless Chromium. Every test also fails on a console message, a dialog or a request."""

import shutil

import pandas as pd
import pytest

pytestmark = pytest.mark.browser

ODD_NAMES = [
    "</script><b>bold</b>",
    "<!--<script>",
    "<img src=x onerror=alert(1)>",
    '<a href="x.html">link</a>',
    "one<br>line",
    "R&amp;D &lt; 5",
    "%{x} $2$ {{ 3 }}",
    "全脂牛奶",
]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or pytest.fail("These tests need chromium on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, tmp_path):
    path = tmp_path / "report.html"
    page = browser.new_page(viewport={"width": 1200, "height": 900}, offline=True)
    page.set_default_timeout(10_000)
    trouble = []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", trouble.append)
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request.url))

    def open_report(model, width=1200):
        page.set_viewport_size({"width": width, "height": 900})
        page.goto(model.report(path).as_uri())
        return page

    yield open_report
    page.close()
    assert trouble == []


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def column(page, number, table="rules"):
    return texts(page, f"#{table} td:nth-child({number})")


def charts(page):
    return [chart.get_attribute("id")[6:] for chart in page.locator(".chart:visible:has(.main-svg)").all()]


def hover(page, selector):
    """The lines of the label that Plotly shows when the mouse is on a mark."""
    page.mouse.move(0, 0)
    page.locator(".hovertext").wait_for(state="detached")
    page.locator(selector).first.hover(force=True)
    page.locator(".hovertext").wait_for()
    return texts(page, ".hovertext tspan.line")


def test_the_page_shows_the_models_figures(visit, shop):
    page, summary = visit(shop), shop.summary()
    assert texts(page, "#figures dd") == ["3,000", "96", "4.9", f"{summary.itemsets:,}", f"{summary.rules:,}"]
    assert charts(page) == ["network", "pairs", "items", "rules"]
    assert page.locator("#chart-rules .point").count() == summary.rules
    assert "0.5% of the baskets" in page.inner_text("#mined")
    assert texts(page, "#findings .sentence")[0] == (
        "Of 240 baskets with tomato sauce, 168 also hold parmesan: 70%, against 8.4% of all baskets."
    )


def test_search_marks_sorting_and_pages(visit, shop):
    page = visit(shop)
    rules = shop.rules(include=["significance", "redundancy"])

    def found():
        return page.inner_text("#rules [role=status]").split(" of ")[1]

    page.fill("#rules input[type=search]", "TÓNIC")
    then = rules.consequent.map(lambda items: "tonic" in items)
    either = then | rules.antecedent.map(lambda items: "tonic" in items)
    assert found() == str(either.sum())
    picked = page.evaluate(
        "plotOf('rules').data.flatMap(dots => dots.selectedpoints.map(at => dots.text[at]))"
    )
    assert ["tonic" in text for text in picked] == [True] * either.sum()
    page.select_option("#side", "consequent")
    assert found() == str(then.sum())
    page.fill("#rules input[type=search]", "no such thing")
    assert "Nothing" in page.inner_text("#rules [role=status]")

    page.fill("#rules input[type=search]", "")
    page.check("#only-significant")
    assert found() == str(rules.significant.sum())
    page.check("#hide-redundant")
    sound = rules[rules.significant & ~rules.redundant]
    assert found() == str(len(sound))

    counts = [str(count) for count in sorted(sound.support_count, reverse=True)]
    page.click("#rules th >> text=Baskets")
    assert column(page, 2) == counts[:10]
    page.click("#rules .next")
    assert column(page, 2) == counts[10:20]
    page.click("#rules th >> text=Baskets")
    assert column(page, 2) == counts[::-1][:10]


def test_marks_say_which_rules_are_redundant_or_chance(visit, db):
    page = visit(db.mine([["a", "b", "c"]] * 2 + [["d"]], min_count=2, max_consequent=1))
    assert texts(page, "#rules .mark.chance") == ["may be chance"] * 9
    assert [page.locator("#rules tbody tr").nth(row).locator(".redundant").count() for row in range(9)] == (
        [0] * 6 + [1] * 3
    )
    assert page.is_visible("#only-chance")


@pytest.mark.parametrize("names", [ODD_NAMES[start : start + 2] for start in range(0, len(ODD_NAMES), 2)])
def test_markup_and_chinese_are_shown_as_text(visit, db, names):
    rows = [(basket, name) for basket in range(30) for name in names]
    rows += [(30, names[0]), (31, names[1]), *((basket, "other") for basket in range(32, 90))]
    lines = pd.DataFrame(rows, columns=["tid", "item"]).assign(**{names[0]: names[1], names[1]: 2.5})
    page = visit(db.mine(lines, min_count=2, by=names[0], value=names[1]))

    assert set(texts(page, "#rules .if")) == set(names)
    assert texts(page, "#segment option") == [names[1]]
    assert texts(page, "nav bdi") == [names[0]]
    assert set(texts(page, "#chart-items .ytick")) == {*names, "other"}
    assert set(texts(page, "#chart-pairs .xtick")) == set(names)
    assert set(texts(page, "#chart-value .ytick")) == {" → ".join(names), " → ".join(names[::-1])}
    in_network = {text.replace(" ", "") for text in texts(page, "#chart-network .textpoint")}
    assert in_network == {name.replace(" ", "") for name in names}
    for mark in ("rules .point", "value .point", "network .trace:last-child .point"):
        assert {line.removeprefix("→ ") for line in hover(page, f"#chart-{mark}")[:2]} == set(names)
    assert hover(page, "#chart-items .point:last-child")[0] in names
    assert page.locator("main img, main script, svg a, .rule b").count() == 0


def test_the_heat_map_names_a_pair_as_text(visit, db):
    page = visit(db.mine([ODD_NAMES[::2]] * 3 + [["other"]], min_count=2))
    page.locator("#chart-pairs").scroll_into_view_if_needed()
    box = page.locator("#chart-pairs .nsewdrag").bounding_box()
    page.mouse.move(box["x"] + box["width"] * 7 / 8, box["y"] + box["height"] / 8)
    page.locator(".hovertext").wait_for()
    first, second, figures = (line.replace("\u200b", "") for line in texts(page, ".hovertext tspan.line"))
    names = texts(page, "#chart-pairs .ytick")
    assert sorted(names) == sorted(ODD_NAMES[::2])
    assert (first, second, figures) == (names[0], f"+ {names[-1]}", "3 baskets, lift 1.33")


def test_an_empty_model_says_what_to_do(visit, db):
    page = visit(db.mine([["a"], ["b"], ["c"]], min_count=2))
    assert "No rule was found" in page.inner_text("#scope")
    assert texts(page, "#figures dd") == ["3", "3", "1.0", "0", "0"]
    assert charts(page) == ["items"]
    assert page.locator("table:visible").count() == 0


def test_an_itemsets_only_model_lists_its_itemsets(visit, db):
    page = visit(db.mine([["a", "b"]] * 3 + [["a", "c"]] * 2, min_count=2, min_confidence=None))
    assert "Only itemsets" in page.inner_text("#scope")
    assert charts(page) == ["pairs", "items"]
    assert column(page, 1, "itemsets") == ["a + b", "a + c", "a", "b", "c"]
    assert column(page, 2, "itemsets") == ["3", "2", "5", "3", "2"]


def test_choosing_a_segment_changes_the_page(visit, stores):
    page, summary = visit(stores), stores.summary().set_index("segment")
    assert charts(page) == ["network", "value", "pairs", "items", "rules"]
    assert "salmon" in column(page, 1, "segments")[1]
    for store, choose in [
        ("Central", lambda: None),
        ("Harbour", lambda: page.select_option("#segment", label="Harbour")),
        ("Campus", lambda: page.click("#segments >> text=Campus")),
    ]:
        choose()
        assert page.inner_text("#segment option:checked") == store
        assert texts(page, "#figures dd")[0] == f"{summary.baskets[store]:,}"
        assert page.locator("#chart-rules .point").count() == summary.rules[store]
    page.click("#rules th >> text=Missed")
    assert column(page, 7)[0] == f"{stores.rules(segment='Campus', include='value').missed_value.max():,.2f}"


def test_a_narrow_window_cuts_nothing_off(visit, stores):
    page = visit(stores, width=360)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    edges = page.locator("td, th, #chart-items .main-svg, #chart-rules .main-svg").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().right)"
    )
    assert max(edges) <= 360
