"""The notebooks are valid, and running them gives the outputs that they were written with."""

import shutil

import nbformat
import pytest
from conftest import EXPERIMENTS
from nbclient import NotebookClient

AWKWARD = ["$5-$10", '"""\\n', "```", "%time !ls {x}", "é語"]
ROWS = [[150, 7], [170, 7.5], [140, 6.8], [130, 6.5], [120, 6.2], [110, 6]]


def read(path):
    # nbformat's own reader would mend a missing or repeated id.
    notebook = nbformat.from_dict(nbformat.reader.parse_json(path.read_text(encoding="utf-8")))
    assert nbformat.validator.isvalid(notebook)
    assert len({cell.id for cell in notebook.cells}) == len(notebook.cells)
    return nbformat.read(path, as_version=4)


def run(notebook, built, scratch):
    """Runs it in place, in a folder that holds only the data."""
    scratch.mkdir(exist_ok=True)
    for table in built.glob("*.csv"):
        shutil.copy(table, scratch)
    client = NotebookClient(notebook, coalesce_streams=True, resources={"metadata": {"path": scratch}})
    client.execute()


def outputs(notebook):
    return [list(cell.outputs) for cell in notebook.cells if cell.cell_type == "code"]


def assert_runs_as_written(built, scratch):
    notebook = read(built / "report.ipynb")
    written = outputs(notebook)
    assert {output.output_type for cell in written for output in cell} == {"stream", "display_data"}

    run(notebook, built, scratch)
    assert outputs(notebook) == written


def build_with_notebooks(sandbox, name):
    shutil.copytree(EXPERIMENTS / "data", sandbox.folder / "data")
    text = (EXPERIMENTS / f"{name}.yaml").read_text(encoding="utf-8")
    sandbox.write("lab.yaml", text if "formats:" in text else text + "formats: [notebook]\n")
    return sandbox.build()


@pytest.mark.parametrize("name", sorted(path.stem for path in EXPERIMENTS.glob("*.yaml")))
def test_the_notebooks_of_a_shipped_lab_are_valid_and_as_jupyter_saves_them(sandbox, name):
    built = build_with_notebooks(sandbox, name)
    for path in [built / "report.ipynb", built / "handout/handout.ipynb"]:
        assert nbformat.writes(read(path)) + "\n" == path.read_text(encoding="utf-8")


# A kernel takes a second to start, so these stand for the rest.
@pytest.mark.parametrize("name", ["fruit", "iris", "lab-record"])
def test_the_report_runs_as_written(sandbox, tmp_path, name):
    assert_runs_as_written(build_with_notebooks(sandbox, name), tmp_path / "scratch")


def test_text_stays_text_in_code_and_outputs(sandbox, tmp_path):
    rows = [[*row, label] for row, label in zip(ROWS, [*AWKWARD, "plain"], strict=True)]
    dataset = {"columns": AWKWARD[:3], "rows": rows}
    built = sandbox.build({"dataset": dataset, "test_points": [[135, 6.7]], "k": 5, "formats": ["notebook"]})
    assert_runs_as_written(built, tmp_path / "scratch")
