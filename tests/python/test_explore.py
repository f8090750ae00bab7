"""Explore, in Chromium: the page follows the engine, and the engine checks what it is sent."""

import json
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

POINTS = """\
dataset:
  columns: [x, y, Colour]
  rows: [[0, 0, Red], [1, 0, Red], [0, 1, Red], [9, 9, Blue], [8, 9, Blue], [9, 8, Blue], [5, 5, Blue]]
test_points: [[1, 1]]
k: 3
"""
FORM = "k=3&metric=euclidean&scaling=none&weights=uniform&distance_ties=row_order&vote_ties=nearest"


@pytest.fixture
def explore(sandbox, start_server, page):
    def start(lab):
        sandbox.write("lab.yaml", lab)
        page.goto(start_server("lab.yaml").address)
        page.get_by_role("link", name="Explore").click()
        expect(page.locator("#explore-figure > svg")).to_be_visible()
        return page

    return start


def verdict(page):
    return page.locator("#explore-working > p").first


def drag_to(page, across, down):
    box = page.locator("#explore-figure > svg").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * across, box["y"] + box["height"] * down, steps=5)
    page.mouse.up()


def values(page):
    return [field.input_value() for field in page.locator("[name=value]").all()]


def test_the_point_lands_under_the_pointer_and_moves_by_keys(explore):
    page = explore(POINTS)
    expect(verdict(page)).to_contain_text("(1, 1) is classified as Red")

    # Where the labels of the two ticks at 6 line up.
    ticks = page.locator("#explore-figure text", has_text="6").all()
    across, up = sorted((tick.bounding_box() for tick in ticks), key=lambda box: -box["x"])
    page.mouse.click(across["x"] + across["width"] / 2, up["y"] + up["height"] / 2)
    assert [float(value) for value in values(page)] == pytest.approx([6, 6], abs=0.11)
    expect(verdict(page)).to_contain_text("is classified as Blue")

    page.get_by_label("x", exact=True).fill("2")
    page.get_by_label("y", exact=True).fill("2")
    page.locator("#explore-figure").press("ArrowRight")
    page.locator("#explore-figure").press("Shift+ArrowDown")
    expect(verdict(page)).to_contain_text("(2.1, 1) is classified as Red")


def test_a_finger_moves_the_point(sandbox, start_server, browser):
    sandbox.write("lab.yaml", POINTS)
    with browser.new_context(has_touch=True, viewport={"width": 400, "height": 900}) as context:
        page = context.new_page()
        page.goto(start_server("lab.yaml").address + "lab/.explore")
        box = page.locator("#explore-figure > svg").bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] * 0.85, box["y"] + box["height"] * 0.15)
        expect(verdict(page)).to_contain_text("is classified as Blue")


def test_a_copied_task_builds_to_what_the_page_shows(sandbox, explore):
    page = explore(POINTS)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    drag_to(page, 0.3, 0.6)
    page.locator("[name=k]").fill("7")
    page.locator("[name=metric]").select_option("minkowski")
    page.locator("[name=scaling]").select_option("zscore")
    page.locator("[name=weights]").select_option("inverse_square")
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("status")).to_contain_text("Copied")

    task = page.evaluate("navigator.clipboard.readText()")
    assert "p: 3" in task and "zscore" in task and "inverse_square" in task
    sandbox.write("copied.yaml", f"{POINTS}tasks:\n{task}")
    built = json.loads(sandbox.run("classify", "copied.yaml", "--task", "1", "--json").stdout)["classifications"][0]
    assert built["k"] == 7 and built["point"] == [float(value) for value in values(page)]
    expect(verdict(page)).to_contain_text(f"is classified as {built['prediction']}")


def test_the_verdict_and_the_map_can_be_hidden(explore):
    page = explore(POINTS)
    shapes = page.locator("#explore-figure polygon").count()

    page.get_by_label("Hide the verdict").check()
    expect(page.locator("#explore-working")).not_to_contain_text("classified")
    expect(page.locator("#explore-working table")).to_have_count(1)
    assert page.locator("#explore-figure polygon").count() == shapes - 2

    page.get_by_label("Hide the verdict").uncheck()
    expect(verdict(page)).to_contain_text("classified as Red")


def test_a_late_reply_does_not_replace_a_newer_one(explore):
    page = explore(POINTS)
    page.evaluate("""() => {
        const prompt = window.fetch;
        window.fetch = async (address, ...rest) => {
            const response = await prompt(address, ...rest);
            if (address.includes("value=9&")) {
                await new Promise((resume) => setTimeout(resume, 400));
                window.lateReplyCame = true;
            }
            return response;
        };
    }""")
    page.get_by_label("x", exact=True).fill("9")
    page.get_by_label("x", exact=True).fill("2")
    while not page.evaluate("window.lateReplyCame"):
        page.wait_for_timeout(100)
    page.wait_for_timeout(100)
    expect(verdict(page)).to_contain_text("(2, 1)")


def test_the_axes_of_many_features_can_be_chosen(explore):
    rows = "[[0, 0, 0, low], [1, 1, 0, low], [0, 0, 9, high], [1, 1, 9, high]]"
    page = explore(f"dataset: {{columns: [a, b, c, Level], rows: {rows}}}\ntest_points: [[0, 1, 0]]\nk: 1\n")
    page.get_by_label("Across").select_option("c")
    page.get_by_label("Up").select_option("b")
    expect(page.locator("#explore-figure").get_by_text("b", exact=True)).to_have_count(1)

    drag_to(page, 0.9, 0.4)
    expect(verdict(page)).to_contain_text("classified as high")
    assert values(page)[0] == "0"


def test_an_estimate_follows_the_point(explore):
    rows = "[[1, 10], [2, 20], [3, 40], [4, 80]]"
    page = explore(f"dataset: {{columns: [x, y], target: y, rows: {rows}}}\ntest_points: [[1.4]]\nk: 2\n")
    expect(verdict(page)).to_contain_text("15")
    page.get_by_label("x", exact=True).fill("3.4")
    expect(verdict(page)).to_contain_text("60")


@pytest.mark.parametrize(
    ("query", "complaint"),
    [
        (f"{FORM}&value=1", "this point has 1 value"),
        (f"{FORM}&value=1&value=NaN", "`NaN` for feature `y`"),
        (f"{FORM}&value=1&value=1&axis=2", "no numeric feature"),
        (FORM.replace("k=3", "k=8") + "&value=1&value=1", "K = 8 is more than"),
        (FORM.replace("euclidean", "minkowski") + "&p=0&value=1&value=1", "`p` cannot be `0`"),
        (FORM.replace("none", "log") + "&value=1&value=1", "unknown variant"),
    ],
)
def test_what_is_sent_is_checked(sandbox, start_server, query, complaint):
    sandbox.write("lab.yaml", POINTS)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError) as refusal:
        direct.open(f"{start_server('lab.yaml').address}lab/.explore?{query}")
    assert refusal.value.code == 400
    assert complaint in refusal.value.read().decode()
