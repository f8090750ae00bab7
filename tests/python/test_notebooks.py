"""The notebooks are valid, and running them gives the outputs that they were written with."""

import contextlib
import random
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
@pytest.mark.parametrize("name", ["fruit", "iris", "lab-record", "regression"])
def test_the_report_runs_as_written(sandbox, tmp_path, name):
    assert_runs_as_written(build_with_notebooks(sandbox, name), tmp_path / "scratch")


def test_text_stays_text_in_code_and_outputs(sandbox, tmp_path):
    rows = [[*row, label] for row, label in zip(ROWS, [*AWKWARD, "plain"], strict=True)]
    dataset = {"columns": AWKWARD[:3], "rows": rows}
    built = exercise(sandbox, rows, [135, 6.7], dataset=dataset, k=5)
    assert_runs_as_written(built, tmp_path / "scratch")


def code_cells(path):
    cells = read(path).cells
    return [cell.source for cell in cells if cell.cell_type == "code" and "cellView" not in cell.metadata]


def run_exercise(built, edit=lambda code: code):
    """Runs the handout's cells with the report's functions in place of the stubs."""
    setup, *stubs, checks = code_cells(built / "handout/handout.ipynb")
    assert stubs and all(stub.endswith("raise NotImplementedError") for stub in stubs)

    report = code_cells(built / "report.ipynb")
    start = len(report) - report[::-1].index(setup)
    assert report[-1] == checks
    with contextlib.chdir(built / "handout"):
        exec("\n".join([setup, *stubs, edit("\n".join(report[start:-1])), checks]), {})


def exercise(sandbox, rows, point, **settings):
    lab = {"dataset": {"rows": rows}, "test_points": [point], "k": [1, 2, 4], **settings}
    return sandbox.build({**lab, "formats": ["notebook"], "tasks": [{"write_classifier": True}]})


@pytest.mark.parametrize("seed", range(24))
def test_a_right_classifier_passes_the_checks(sandbox, capsys, seed):
    pick = random.Random(seed).choice
    metric = ["euclidean", "manhattan", "chebyshev", "minkowski", "cosine", "hamming"][seed % 6]
    has_text = metric != "cosine" and pick([True, False])

    def point():
        return [pick([0.1, 0.2, 0.3, 0.7]), pick([1, 2, 3]), *([pick(["red", "blue"])] if has_text else [])]

    labels = pick([AWKWARD, ["9", "10"]])
    rows = [[*point(), labels[row % len(labels)]] for row in range(pick([12, 40]))]
    settings = {
        "dataset": {
            "rows": rows,
            "columns": [*"abc"[: 2 + has_text], "class"],
            **({"text": ["c"]} if has_text else {}),
        },
        "metric": metric,
        "scaling": pick(["none", "minmax", "zscore"]),
        "weights": pick(["uniform", "inverse", "inverse_square"]),
        "vote_ties": pick(["nearest", "lowest_label"]),
        "distance_ties": pick(["row_order", "all"]),
        **({"p": 3} if metric == "minkowski" else {}),
    }
    run_exercise(exercise(sandbox, rows, point(), **settings))
    assert capsys.readouterr().out == "All checks pass.\n"


@pytest.mark.parametrize("weights", ["uniform", "inverse"])
def test_a_regression_is_checked_too(sandbox, capsys, weights):
    rows = [[1, 10], [2, 25], [4, 30], [8, 70], [9, 75]]
    dataset = {"columns": ["x", "price"], "rows": rows, "target": "price"}
    built = exercise(sandbox, rows, [3.3], dataset=dataset, weights=weights, program="scikit-learn")

    run_exercise(built)
    assert capsys.readouterr().out == "All checks pass.\n"
    with pytest.raises(AssertionError, match="K = 4"):
        run_exercise(built, lambda code: code + "\naverage = lambda targets, d=None: targets[0]")


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("np.sqrt", "np.abs", "distances differ"),
        ("X.std(axis=0)", "X.std(axis=0, ddof=1)", "distances differ"),
        ("np.argsort(d", "np.argsort(-d", "nearest first"),
        ("return order,", "return order[::-1],", "nearest first"),
        ("Counter(labels)", "Counter(labels[1:2])", "K = 3"),
    ],
)
def test_a_wrong_classifier_fails_them(sandbox, right, wrong, complaint):
    rows = [[*row, label] for row, label in zip(ROWS, "aabbbb", strict=True)]
    built = exercise(sandbox, rows, [156, 7.1], k=3, scaling="zscore")
    with pytest.raises(AssertionError, match=complaint):
        run_exercise(built, lambda code: code.replace(right, wrong))
