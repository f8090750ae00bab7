"""`knnlab serve`, with Chromium looking at the preview."""

import http.client
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

LAB = """\
title: First title
dataset:
  file: fruit.csv
test_points: [[135, 6.7]]
k: 3
sections:
  theory: theory.md
templates: templates
"""
DATA = "Weight,Size,Class\n150,7,Apple\n170,7.5,Apple\n140,6.8,Apple\n130,6.5,Orange\n120,6.2,Orange\n110,6,Orange\n"
FILES = {
    "lab.yaml": LAB,
    "fruit.csv": DATA,
    "theory.md": "First theory.\n",
    "templates/insights.md": "First insight.\n",
}


@pytest.fixture
def serve(sandbox, start_server):
    """Starts a server for the lab above."""
    for name, text in FILES.items():
        sandbox.write(name, text)
    return start_server


@pytest.fixture
def address(serve):
    return serve("lab.yaml").address


@pytest.fixture
def preview(page, address):
    page.goto(address)
    expect(page.locator("h1")).to_have_text("First title")
    return page


def status(address, path, headers=None):
    """Unlike a browser, this sends the path and the Host header as given."""
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=60)
    connection.request("GET", path, headers=headers or {})
    with connection.getresponse() as response:
        return response.status


@pytest.mark.parametrize(
    ("name", "old"),
    [("lab.yaml", "First"), ("fruit.csv", "Apple"), ("theory.md", "First"), ("templates/insights.md", "First")],
)
def test_a_saved_file_shows(sandbox, preview, name, old):
    for new in ["Quince", "Damson"]:
        sandbox.write(name, FILES[name].replace(old, new))
        expect(preview.locator("main")).to_contain_text(new)


def test_a_file_saved_by_renaming_shows(sandbox, preview):
    # Twice, since a watch on the first file would not outlive it.
    for title in ["Other title", "Third title"]:
        sandbox.write("lab.yaml~", LAB.replace("First title", title))
        (sandbox.folder / "lab.yaml~").replace(sandbox.folder / "lab.yaml")
        expect(preview.locator("h1")).to_have_text(title)


def test_a_new_template_shows(sandbox, preview):
    sandbox.write("templates/objective.md", "A new objective.\n")
    expect(preview.locator("main")).to_contain_text("A new objective.")


def test_the_handout_is_kept_current_too(sandbox, preview):
    preview.get_by_role("link", name="Handout").click()
    expect(preview.locator("body.handout h1")).to_have_text("First title")
    sandbox.write("lab.yaml", LAB.replace("First", "Other"))
    expect(preview.locator("body.handout h1")).to_have_text("Other title")


def top_of(page, selector):
    return page.locator(selector).bounding_box()["y"]


def test_a_save_keeps_the_readers_section(sandbox, preview):
    preview.evaluate("document.fonts.ready.then(() => { document.querySelector('#program').scrollIntoView(); })")
    preview.evaluate("scrollBy(0, 120)")
    before = top_of(preview, "#program")

    for theory in ["More theory.\n\n" * 40, "Less theory.\n"]:
        sandbox.write("theory.md", theory)
        expect(preview.locator("main")).to_contain_text(theory.split("\n")[0])
        assert top_of(preview, "#program") == pytest.approx(before, abs=1)


@pytest.mark.parametrize(("name", "half"), [("lab.yaml", LAB[:62]), ("lab.yaml", None), ("theory.md", "")])
def test_a_half_saved_file_never_shows(sandbox, serve, page, name, half):
    page.goto(serve(".").address + "lab/report.html")
    page.evaluate("""() => {
        window.texts = [];
        const note = () => texts.push(document.body.textContent);
        new MutationObserver(note).observe(document, {childList: true, subtree: true});
    }""")

    if half is None:
        (sandbox.folder / name).unlink()
    else:
        sandbox.write(name, half)
    time.sleep(0.25)
    sandbox.write(name, FILES[name].replace("First", "Quince"))

    expect(page.locator("main")).to_contain_text("Quince")
    texts = page.evaluate("texts")
    assert texts and all("Quince" in text for text in texts)


def test_a_lab_that_is_renamed_says_so_until_it_is_back(sandbox, serve, page):
    notice = page.locator("#knnlab-notice")
    page.goto(serve(".").address + "lab/report.html")

    (sandbox.folder / "lab.yaml").rename(sandbox.folder / "moved.yaml")
    expect(notice).to_contain_text("renamed or deleted")
    expect(notice).to_be_in_viewport()
    expect(page.locator("h1")).to_have_text("First title")

    assert page.reload().status == 404
    expect(notice.get_by_role("link", name="list of labs")).to_be_visible()

    (sandbox.folder / "moved.yaml").rename(sandbox.folder / "lab.yaml")
    expect(page.locator("h1")).to_have_text("First title")
    expect(notice).to_have_count(0)


def test_a_single_lab_that_is_deleted_says_so(sandbox, preview):
    (sandbox.folder / "lab.yaml").unlink()
    expect(preview.get_by_role("alert")).to_contain_text("`lab.yaml` cannot be read")


def test_a_stopped_server_says_so_until_it_is_back(serve, page):
    server = serve("lab.yaml")
    page.goto(server.address)

    server.kill()
    expect(page.get_by_role("alert")).to_contain_text("The preview has stopped")

    serve("lab.yaml", urlsplit(server.address).port)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_index_marks_broken_labs_and_the_others_are_served(sandbox, serve, page):
    page.goto(serve(".").address)
    expect(page.locator("h2")).to_have_text(["lab"])

    sandbox.write("lab.yml", LAB)
    sandbox.write("week #2.yaml", LAB.replace("k: 3", "k: <b>"))
    expect(page.locator("h2")).to_have_text(["lab", "lab.yml broken", "week #2 broken"])
    expect(page.locator("section").nth(1)).to_contain_text("would both be built into")

    page.get_by_role("link", name="Report", exact=True).last.click()
    expect(page.get_by_role("alert")).to_contain_text("k: <b>")
    page.get_by_role("link", name="All labs").click()
    page.get_by_role("link", name="Report", exact=True).first.click()
    expect(page.locator("h1")).to_have_text("First title")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_index_reaches_each_sheet_and_key(sandbox, serve, page):
    sandbox.write("roster.csv", "id,name\nS1,Ada\nS2,Grace\n")
    sandbox.write("class.yaml", LAB + "students: {roster: roster.csv, seed: 1}\ntasks: [{personal_points: 1}]\n")
    page.goto(serve(".").address)

    for link, audience in [("Key S2", "key"), ("Sheet S2", "sheet")]:
        page.get_by_role("link", name=link).click()
        expect(page.locator(f"body.{audience}")).to_contain_text("Grace")
        expect(page.locator("[aria-current=page]")).to_have_text(link)


@pytest.mark.parametrize("width", [360, 1400])
def test_the_switcher_marks_the_page_and_covers_nothing(sandbox, preview, width):
    preview.set_viewport_size({"width": width, "height": 700})
    sandbox.write("lab.yaml", LAB.replace("First", "Other"))
    expect(preview.locator("h1")).to_have_text("Other title")
    expect(preview.locator("[aria-current=page]")).to_have_text("Report")

    for scroll in [0, 900]:
        preview.evaluate(f"scrollTo(0, {scroll})")
        switcher = preview.locator("#knnlab-pages").bounding_box()
        assert switcher["y"] + switcher["height"] <= top_of(preview, "main")


def test_a_mistake_shows_with_its_line_until_it_is_mended(sandbox, preview):
    mistakes = preview.locator("#knnlab-mistakes")
    sandbox.write("lab.yaml", LAB.replace("k: 3", "k: <b>"))
    expect(mistakes).to_contain_text("lab.yaml:5")
    expect(mistakes).to_contain_text("k: <b>")
    expect(mistakes).to_be_in_viewport()
    expect(preview.locator("h1")).to_have_text("First title")
    sandbox.write("lab.yaml", LAB.replace("First", "Other"))
    expect(preview.locator("h1")).to_have_text("Other title")
    expect(mistakes).to_have_count(0)


def test_a_foreign_host_is_refused(address):
    assert status(address, "/", {"Host": f"localhost:{urlsplit(address).port}"}) == 200
    for host in ["example.test", "localhost.example.test", "127.0.0.1.example.test:3000"]:
        assert status(address, "/", {"Host": host}) == 403, host


def test_only_what_was_built_is_served(address):
    assert status(address, "/handout/handout.html") == 200
    for path in ["/missing.html", "/lab.yaml", "/theory.md", "/handout/../lab.yaml", "/class/sheets.html"]:
        assert status(address, path) == 404, path


def test_nothing_is_written(sandbox, preview):
    sandbox.write("lab.yaml", LAB.replace("First", "Other"))
    expect(preview.locator("h1")).to_have_text("Other title")
    assert {path.relative_to(sandbox.folder).as_posix() for path in sandbox.folder.rglob("*")} == {*FILES, "templates"}
