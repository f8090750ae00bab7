"""The built pages, as Chromium shows them."""

import pytest


def pages(built):
    """One page of each kind."""
    found = [built / "report.html", built / "handout/handout.html"]
    if (built / "class").exists():
        found += [
            built / "class/sheets.html",
            *(min((built / "class" / kind).iterdir()) for kind in ["sheets", "keys"]),
        ]
    return found


def load(page, path):
    """Opens a file. Returns a list that gathers whatever a quiet page would not do."""
    noise = []
    page.on("request", lambda request: request.url == path.as_uri() or noise.append(request.url))
    # A request that the page's policy blocks shows only here.
    page.on("console", lambda message: noise.append(message.text))
    page.on("pageerror", lambda error: noise.append(error.message))
    page.on("dialog", lambda dialog: (noise.append(dialog.message), dialog.dismiss()))
    page.goto(path.as_uri())
    page.evaluate("document.fonts.ready")
    return noise


def overflow(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")


def test_shipped_pages_are_self_contained_and_fit_the_screen(shipped, browser):
    for path in pages(shipped):
        with browser.new_page() as page:
            noise = load(page, path)
            assert page.locator("h1").first.inner_text(), path
            assert [overflow(page, 1400), overflow(page, 360)] == [0, 0], path
            assert page.evaluate(UNREADABLE) == [], path
            assert noise == [], path


def test_the_fruit_report_is_small(sandbox):
    assert (sandbox.build_shipped("fruit") / "report.html").stat().st_size < 250_000


# What a phone would cut off, or show too small to read.
UNREADABLE = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const size = (text) => {
        const {a, b} = text.getScreenCTM();
        return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
    };
    return [
        ...all(".formula").filter((formula) => formula.scrollWidth > formula.clientWidth + 1),
        ...all("svg text").filter((text) => size(text) < 11),
        ...all(".pinned").filter((cell) => cell.getBoundingClientRect().right > innerWidth),
    ].map((element) => element.textContent);
}"""


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "cosine"])
def test_long_names_and_numbers_fit_a_phone(sandbox, page, metric):
    names = ["annual_household_income", "outstanding_mortgage_balance", "estimatedPropertyValue", "monthly_repayment"]
    rows = [[41234.5 * n, 183456.25 / n, 254321.75 + n, 1234.56 * n] for n in range(1, 11)]
    built = sandbox.build(
        {
            "dataset": {"columns": names, "target": names[-1], "rows": [[round(v, 2) for v in row] for row in rows]},
            "test_points": [[123456.7, 98765.4, 254325.5]],
            "k": 9,
            "metric": metric,
            "tasks": [{"k": 5, "weights": "inverse"}],
        }
    )
    load(page, built / "report.html")

    assert overflow(page, 360) == 0
    assert page.locator("th.pinned").all_inner_texts() == [names[-1], "Distance"]
    assert page.evaluate(UNREADABLE) == []


def test_a_small_table_stands_beside_its_plot(sandbox, page):
    load(page, sandbox.build_shipped("fruit") / "report.html")
    plot = page.locator(".pair > figure").first.bounding_box()
    assert page.locator(".pair table").first.bounding_box()["x"] > plot["x"] + plot["width"]


SCRIPT = "<script>alert(1)</script>"
IMAGE = "<img src=x onerror=alert(2)>"
BREAKOUT = '"></svg></title><svg onload=alert(3)>'
LINK = "[link](javascript:alert(4))"
HREF = r"$\href{javascript:alert(5)}{x}$"

# Elements that run or load something, handlers, and addresses that hold code.
ACTIVE_CONTENT = """() => [...document.querySelectorAll("*")].filter((element) =>
    element.matches("script, iframe, object, embed, link, base, form") ||
    [...element.attributes].some(({name, value}) => name.startsWith("on") ||
        (/href|src/.test(name) && /^(javascript:|data:text)/i.test(value.replace(/\\s/g, "")))),
).map((element) => element.outerHTML)"""


def class_lab(sandbox):
    sandbox.write("roster.csv", "id,name\nS1,Ada\nS2,Bo\n")
    return {
        "dataset": {"columns": ["x", "y", "kind"], "rows": [[x, x * x % 7, "AB"[x > 4]] for x in range(10)]},
        "test_points": [[4, 4]],
        "k": 3,
        "students": {"roster": "roster.csv", "seed": 1},
        "tasks": [{"title": "Yours", "personal_points": 1}],
    }


def check_inert(browser, built, shown):
    for path in pages(built):
        with browser.new_page() as page:
            noise = load(page, path)
            assert page.evaluate(ACTIVE_CONTENT) == [], path
            assert shown in page.locator("main").inner_text(), path
            assert noise == [], path


@pytest.mark.parametrize("text", [SCRIPT, IMAGE, BREAKOUT, LINK, HREF])
def test_markup_in_data_stays_text(sandbox, browser, text):
    lab = class_lab(sandbox)
    quoted = text.replace('"', '""')
    sandbox.write("roster.csv", f'id,name\nS1,"{quoted}"\nS2,Bo\n')
    rows = [[f"{text}{x}", x, y, text if kind == "A" else kind] for x, y, kind in lab["dataset"]["rows"]]
    lab["dataset"] = {"columns": ["id", text, "y", "kind"], "rows": rows}
    lab["tasks"][0]["title"] = text
    check_inert(browser, sandbox.build(lab | {"title": text, "author": text}), shown=text)


def with_prose(sandbox, text):
    lab = class_lab(sandbox)
    lab["dataset"]["description"] = text
    lab["tasks"][0] |= {"prompt": text, "solution": text}
    return lab | {"sections": {"theory": text}}


@pytest.mark.parametrize(
    "text",
    [SCRIPT, IMAGE, BREAKOUT, LINK, "<javascript:alert(6)>", "[link](JaVa&#9;Script:alert(7))"]
    + ['<a href="javascript:alert(8)">link</a>', "<b onmouseover=alert(9)>bold</b>", rf"$\text{{{IMAGE}}}$"],
)
def test_prose_cannot_bring_a_script(sandbox, browser, text):
    check_inert(
        browser, sandbox.build(with_prose(sandbox, f"Inline {text} here.\n\n{text}\n\nThe end.")), shown="The end."
    )


def test_a_link_in_a_formula_is_refused(sandbox):
    sandbox.write_experiment(with_prose(sandbox, HREF))
    done = sandbox.run("build", "lab.yaml")
    assert done.returncode == 2
    assert "cannot be typeset" in done.stderr
    assert not (sandbox.folder / "reports").exists()


def test_bars_and_strokes_span_their_terms(sandbox, page):
    built = sandbox.build(with_prose(sandbox, r"$$\overline{a + b + c} = \cancel{x + y}$$"))
    load(page, built / "report.html")

    bar = page.locator("mover:has(> .bar)").first
    assert bar.evaluate("bar => parseFloat(getComputedStyle(bar).borderTopWidth)") > 0
    assert bar.bounding_box()["width"] > 50

    stroke = page.locator(".menclose-updiagonalstrike").first
    assert stroke.bounding_box()["width"] == pytest.approx(
        page.locator("menclose").first.bounding_box()["width"], abs=1
    )
    assert "gradient" in stroke.evaluate("stroke => getComputedStyle(stroke).backgroundImage")
