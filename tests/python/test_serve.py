"""`knnlab serve`, with Chromium looking at the preview."""

import http.client
import re
import subprocess
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=60_000)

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
def address(sandbox):
    """Where the lab above is being served."""
    for name, text in FILES.items():
        sandbox.write(name, text)
    command = [sandbox.binary, "serve", "lab.yaml", "--port", "0"]
    with subprocess.Popen(command, cwd=sandbox.folder, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.kill()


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


def test_the_scroll_position_is_kept(sandbox, preview):
    preview.evaluate("document.fonts.ready.then(() => scrollTo(0, 1500))")
    sandbox.write("lab.yaml", LAB.replace("First", "Other"))
    expect(preview.locator("h1")).to_have_text("Other title")
    assert preview.evaluate("scrollY") == 1500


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
