"""The built pages on paper, as PDFs, and in Word."""

import io
import re
import shutil
import subprocess
import unicodedata
import zipfile

import pytest
from conftest import EXPERIMENTS
from pypdf import PdfReader

LOGO = '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100"><rect width="200" height="100"/></svg>'
# On a last page, with its number.
FEWEST_LINES = 4
# The title of each task that has a table, and the first heading in that table.
TASKS = """[...document.querySelectorAll("h2, h3, h4, table")].flatMap((element, at, all) =>
    /^Task \\d/.test(element.innerText) && all[at + 1]?.matches("table")
        ? [[element.innerText, all[at + 1].querySelector("th").innerText]] : [])"""


def plain(text):
    """Without the ligatures and the line breaks of print."""
    return "".join(unicodedata.normalize("NFKC", text).split())


def sides(pdf):
    """The text of each page."""
    return [side.extract_text() for side in PdfReader(pdf).pages]


def printed(page, path, paper="A4"):
    page.goto(path.as_uri())
    page.evaluate("document.fonts.ready")
    return sides(io.BytesIO(page.pdf(format=paper)))


@pytest.mark.parametrize(
    ("name", "path", "most"),
    [("fruit", "report.html", 6), ("fruit", "handout/handout.html", 4), ("iris", "report.html", 10)],
)
def test_shipped_labs_are_short(sandbox, page, name, path, most):
    assert len(printed(page, sandbox.build_shipped(name) / path)) <= most
    page.emulate_media(media="print")
    assert page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") == pytest.approx(
        10 * 96 / 72, abs=0.01
    )


def test_iris_over_ten_folds_is_short(sandbox, page):
    """Without `tune`, there are no 45 test rows for the program to list."""
    sandbox.build_shipped("iris")
    tuned = (sandbox.folder / "lab.yaml").read_text(encoding="utf-8")
    opening, tasks = tuned.split("evaluate:")[0], tuned.split("tasks:")[1]
    sandbox.write("lab.yaml", f"{opening}evaluate: {{folds: 10, k: 1..25}}\ntasks:{tasks}")
    assert len(printed(page, sandbox.build() / "report.html")) <= 9


def test_fifty_points_are_short(sandbox, page):
    rows = [[x / 50, "Low" if x < 25 else "High"] for x in range(50)]
    points = [[round(x * 0.0193, 4)] for x in range(50)]
    built = sandbox.build({"dataset": {"rows": rows}, "test_points": points, "k": [1, 2, 3, 4, 5, 20, 30]})
    assert len(printed(page, built / "report.html")) <= 7


def test_tasks_stay_whole_and_no_last_page_is_nearly_empty(shipped, page):
    for path in ["report.html", "handout/handout.html"]:
        texts = printed(page, shipped / path)
        assert len(texts[-1].splitlines()) > FEWEST_LINES, path
        for title, column in page.evaluate(TASKS):
            (text,) = [text for text in map(plain, texts) if plain(title) in text]
            assert plain(column) in text.partition(plain(title))[2], title


def class_lab(sandbox, more):
    shutil.copytree(EXPERIMENTS / "data", sandbox.folder / "data")
    sandbox.write("logo.svg", LOGO)
    sandbox.write("lab.yaml", (EXPERIMENTS / "class.yaml").read_text(encoding="utf-8") + more)
    return sandbox.build()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_logo_and_a_course_leave_the_class_example_on_one_page(sandbox, page, paper):
    built = class_lab(sandbox, "logo: logo.svg\ncourse: Machine Learning 101\n")
    assert len(printed(page, min((built / "class/sheets").iterdir()), paper)) == 1


@pytest.mark.parametrize("points", [0, 2, 4])
def test_each_leaf_is_one_students_and_each_page_names_them(sandbox, page, points):
    built = class_lab(sandbox, f"  - {{personal_points: {points}}}\n" if points else "")
    students = [path.stem for path in (built / "class/sheets").iterdir()]
    texts = printed(page, built / "class/sheets.html")

    named = [{student for student in students if student in text} for text in texts]
    assert all(len(names) == 1 for names, text in zip(named, texts, strict=True) if text.strip())
    assert all(back <= front for front, back in zip(named[::2], named[1::2], strict=False))
    assert set.union(*named) == set(students)


def test_a_pdf_lasts_as_long_as_its_page(sandbox):
    built = class_lab(sandbox, "")

    def pdfs():
        return {path.relative_to(built).as_posix(): path.read_bytes() for path in built.rglob("*.pdf")}

    def run(*arguments):
        return sandbox.run(*arguments, "lab.yaml").returncode

    assert run("build", "--pdf") == 0
    first = pdfs()
    sheets = {f"class/sheets/{path.stem}.pdf" for path in (built / "class/sheets").glob("*.html")}
    assert set(first) == {"report.pdf", "handout/handout.pdf", "class/sheets.pdf", *sheets}
    assert all(path.split("/")[-1].removesuffix(".pdf") in sides(built / path)[0] for path in sheets)
    assert PdfReader(built / "report.pdf", strict=True).pages[0].mediabox.height == pytest.approx(842, abs=1)

    assert [run("check"), run("build"), run("build", "--pdf")] == [0, 0, 0]
    assert pdfs() == first

    # Only the report changes.
    lab = (sandbox.folder / "lab.yaml").read_text(encoding="utf-8")
    sandbox.write("lab.yaml", lab + "sections: {insights: false}\n")
    assert "report.pdf" in sandbox.run("check", "lab.yaml").stderr
    assert run("build") == 0
    assert set(first) - set(pdfs()) == {"report.pdf"}

    annotated = first["report.pdf"] + b"% a note\n"
    (built / "report.pdf").write_bytes(annotated)
    assert [run("build"), run("check"), run("build", "--pdf")] == [0, 0, 2]
    assert pdfs()["report.pdf"] == annotated


def test_the_documented_command_gives_word_the_tables_formulas_and_figures(sandbox):
    built = sandbox.build_shipped("fruit")
    docs = (EXPERIMENTS.parent / "docs/printing.md").read_text(encoding="utf-8")
    subprocess.run(re.search(r"^pandoc .*", docs, re.MULTILINE)[0].split(), cwd=built, check=True)

    markdown = (built / "report.md").read_text(encoding="utf-8")
    html = (built / "report.html").read_text(encoding="utf-8")
    with zipfile.ZipFile(built / "report.docx") as word:
        document = word.read("word/document.xml").decode()
        figures = [name for name in word.namelist() if name.endswith(".svg")]
    assert document.count("<w:tbl>") == html.count("<table>") > 0
    assert document.count("<m:oMath>") == len(re.findall(r"```math|\$\$.+?\$\$|\$.+?\$", markdown)) > 0
    assert len(figures) == len(set(re.findall(r"\(figures/.*?\)", markdown))) > 0
