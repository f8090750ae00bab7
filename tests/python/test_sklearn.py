"""Scores equal scikit-learn's, and a workbook gives what its CSV gives."""

import csv

import numpy as np
import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from sklearn.datasets import load_wine
from sklearn.model_selection import LeaveOneOut, StratifiedKFold, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler

WINE = load_wine()
X, Y = WINE.data, WINE.target
HEADER = [*WINE.feature_names, "cultivar"]
ROWS = [[*row, label] for row, label in zip(X.tolist(), Y.tolist(), strict=True)]
# The even ones make tied votes.
KS = [1, 2, 5, 6, 11]

SCALERS = {"none": FunctionTransformer, "minmax": MinMaxScaler, "zscore": StandardScaler}
WEIGHTS = {"uniform": "uniform", "inverse": "distance", "inverse_square": lambda distances: distances**-2.0}


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def scores(sandbox, evaluate, rows=ROWS, **settings):
    """knnlab's (correct, tested) for each K."""
    write_csv(sandbox.folder / "wine.csv", [HEADER, *rows])
    experiment = {"dataset": {"file": "wine.csv"}, "scaling": "zscore", "vote_ties": "lowest_label", **settings}
    results = sandbox.results(experiment | {"evaluate": {"k": KS} | evaluate})
    return [(score["correct"], score["total"]) for score in results["evaluation"]["scores"]]


def pipeline(k, scaling="zscore", weights="uniform", **metric):
    classifier = KNeighborsClassifier(k, weights=WEIGHTS[weights], **metric)
    return make_pipeline(SCALERS[scaling](), classifier)


def sklearn_scores(splits, **settings):
    splits = list(splits)

    def correct(k, train, test):
        return int(np.sum(pipeline(k, **settings).fit(X[train], Y[train]).predict(X[test]) == Y[test]))

    tested = sum(len(test) for _, test in splits)
    return [(sum(correct(k, *split) for split in splits), tested) for k in KS]


def holdout(test_size, seed):
    return train_test_split(np.arange(len(X)), test_size=test_size, random_state=seed)


@pytest.mark.parametrize(
    ("evaluate", "correct", "tested"),
    [
        ({"method": "leave_one_out"}, [170, 173, 174], 178),
        ({"method": "folds", "folds": 10}, [168, 172, 173], 178),
        ({"method": "holdout", "test_size": 0.2, "seed": 42}, [34, 34, 34], 36),
    ],
)
def test_known_wine_scores(sandbox, evaluate, correct, tested):
    assert scores(sandbox, evaluate | {"k": [1, 5, 11]}) == [(count, tested) for count in correct]


def test_leave_one_out(sandbox):
    expected = sklearn_scores(LeaveOneOut().split(X), scaling="minmax")
    assert scores(sandbox, {"method": "leave_one_out"}, scaling="minmax") == expected


# Unscaled wine is predicted badly, so another split would show in the scores.
@pytest.mark.parametrize("test_size", [0.1, 0.33, 0.5, 40])
@pytest.mark.parametrize("seed", [0, 7, 2**32 - 1])
def test_holdout(sandbox, test_size, seed):
    expected = sklearn_scores([holdout(test_size, seed)], scaling="none")
    assert scores(sandbox, {"method": "holdout", "test_size": test_size, "seed": seed}, scaling="none") == expected


@pytest.mark.parametrize("folds", [2, 5, 7])
@pytest.mark.parametrize("seed", [None, 0, 2024])
def test_folds(sandbox, folds, seed):
    splits = StratifiedKFold(folds, shuffle=seed is not None, random_state=seed).split(X, Y)
    evaluate = {"method": "folds", "folds": folds} | ({} if seed is None else {"seed": seed})
    assert scores(sandbox, evaluate, scaling="none") == sklearn_scores(splits, scaling="none")


@pytest.mark.parametrize("seed", [None, 5])
def test_folds_of_rows_that_are_not_sorted_by_class(sandbox, seed):
    order = np.random.RandomState(3).permutation(len(X))
    splits = StratifiedKFold(4, shuffle=seed is not None, random_state=seed).split(X[order], Y[order])
    expected = sklearn_scores([(order[train], order[test]) for train, test in splits], scaling="none")
    evaluate = {"method": "folds", "folds": 4} | ({} if seed is None else {"seed": seed})
    assert scores(sandbox, evaluate, [ROWS[row] for row in order], scaling="none") == expected


def test_test_file(sandbox):
    train, test = holdout(0.4, 1)
    write_csv(sandbox.folder / "test.csv", [HEADER, *(ROWS[row] for row in test)])
    found = scores(sandbox, {"method": "test_file", "file": "test.csv"}, [ROWS[row] for row in train])
    assert found == sklearn_scores([(train, test)])


# Chebyshev and Hamming put many rows at one distance, and scikit-learn does not say which of them vote.
@pytest.mark.parametrize(
    "metric",
    [{"metric": "euclidean"}, {"metric": "manhattan"}, {"metric": "cosine"}]
    + [{"metric": "minkowski", "p": p} for p in [3, 1.5]],
    ids=lambda metric: "".join(map(str, metric.values())),
)
@pytest.mark.parametrize(
    ("scaling", "weights"), [("minmax", "uniform"), ("zscore", "inverse"), ("none", "inverse_square")]
)
def test_settings(sandbox, metric, scaling, weights):
    settings = metric | {"scaling": scaling, "weights": weights}
    expected = sklearn_scores(StratifiedKFold(3).split(X, Y), **settings)
    assert scores(sandbox, {"method": "folds", "folds": 3}, **settings) == expected


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "cosine", "hamming"])
@pytest.mark.parametrize("scaling", ["minmax", "zscore"])
def test_distances(sandbox, metric, scaling):
    write_csv(sandbox.folder / "wine.csv", [HEADER, *ROWS[1:]])
    experiment = {"dataset": {"file": "wine.csv"}, "test_points": [ROWS[0][:-1]], "k": 11}
    [found] = sandbox.results(experiment | {"metric": metric, "scaling": scaling})["classifications"]
    scaler, classifier = pipeline(11, scaling, metric=metric).fit(X[1:], Y[1:])
    [distances], _ = classifier.kneighbors(scaler.transform(X[:1]))
    # scikit-learn's Hamming distance is a share of the features, not a count.
    distances *= X.shape[1] if metric == "hamming" else 1
    assert [neighbour["distance"] for neighbour in found["neighbours"]] == pytest.approx(distances, rel=1e-9)


def write_xlsx(path, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)


def ods_cell(value):
    kind = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
    cell = TableCell(**kind)
    cell.addElement(P(text=str(value)))
    return cell


def write_ods(path, sheets):
    book = OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        table = Table(name=name)
        for values in rows:
            row = TableRow()
            for cell in [ods_cell(value) for value in values] or [TableCell()]:
                row.addElement(cell)
            table.addElement(row)
        book.spreadsheet.addElement(table)
    book.save(path)


TABLE = [HEADER, *ROWS[::4]]
OTHER_TABLE = [HEADER, *ROWS[1::4]]
LAB = {"test_points": [ROWS[2][:-1]], "k": 5, "evaluate": {"method": "leave_one_out", "k": KS}}
workbooks = pytest.mark.parametrize(("name", "write"), [("wine.xlsx", write_xlsx), ("wine.ods", write_ods)])


@workbooks
@pytest.mark.parametrize(
    ("sheets", "choice"),
    [
        pytest.param({"Wine": TABLE}, {}, id="plain"),
        pytest.param({"Wine": [["Wines of Piedmont"], [], *TABLE]}, {}, id="title above"),
        pytest.param({"Notes": [["Measured in 1988"]], "Wine": TABLE}, {}, id="a sheet of notes"),
        pytest.param({"Old": OTHER_TABLE, "New": TABLE}, {"sheet": "New"}, id="sheet by name"),
        pytest.param({"Old": OTHER_TABLE, "New": TABLE}, {"sheet": 2}, id="sheet by position"),
    ],
)
def test_a_workbook_gives_the_results_of_its_csv(sandbox, name, write, sheets, choice):
    write_csv(sandbox.folder / "wine.csv", TABLE)
    write(sandbox.folder / name, sheets)
    assert sandbox.results(LAB | {"dataset": {"file": name} | choice}) == sandbox.results(
        LAB | {"dataset": {"file": "wine.csv"}}
    )


def refusal(sandbox, name):
    sandbox.write_experiment(LAB | {"dataset": {"file": name}})
    done = sandbox.run("build", "lab.yaml")
    assert done.returncode == 2, done.stderr
    assert not (sandbox.folder / "reports").exists()
    assert name in done.stderr
    return done.stderr


@workbooks
def test_two_tables_need_a_choice_of_sheet(sandbox, name, write):
    write(sandbox.folder / name, {"Old": OTHER_TABLE, "New": TABLE})
    message = refusal(sandbox, name)
    assert all(word in message for word in ["`sheet`", "Old", "New"])


def test_an_xlsx_with_a_cell_in_the_far_corner_is_refused(sandbox):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "x", 1
    book.save(sandbox.folder / "wine.xlsx")
    assert "limit" in refusal(sandbox, "wine.xlsx")


def test_an_ods_with_a_cell_in_the_far_corner_is_refused(sandbox):
    first, empty, last = TableRow(), TableRow(numberrowsrepeated=1_048_574), TableRow()
    first.addElement(ods_cell("x"))
    empty.addElement(TableCell())
    last.addElement(TableCell(numbercolumnsrepeated=16_383))
    last.addElement(ods_cell(1))
    book, table = OpenDocumentSpreadsheet(), Table(name="Wine")
    for row in [first, empty, last]:
        table.addElement(row)
    book.spreadsheet.addElement(table)
    book.save(sandbox.folder / "wine.ods")
    assert "limit" in refusal(sandbox, "wine.ods")
