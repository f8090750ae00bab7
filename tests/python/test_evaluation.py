"""Stratified splits, tuning, every score and regression's errors equal scikit-learn's on seeded data."""

from functools import partial

import numpy as np
import pytest
from sklearn import metrics
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    LeaveOneOut,
    StratifiedKFold,
    cross_val_predict,
    train_test_split,
)
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

KS = [1, 2, 3, 5, 8]
# Not in order of appearance, which `stratify` must ignore and the folds must not.
LABELS = ["pear", "apple", "quince", "fig"]
ERRORS = {"rmse": metrics.root_mean_squared_error, "mae": metrics.mean_absolute_error, "r2": metrics.r2_score}

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def classes(seed, sizes=(41, 23, 9, 4)):
    random = np.random.RandomState(seed)
    codes = random.permutation(np.repeat(range(len(sizes)), sizes))
    return (random.normal(size=(len(codes), 2)) + codes[:, None]).round(6), np.array(LABELS)[codes]


def numbers(seed, rows):
    random = np.random.RandomState(seed)
    features = random.normal(size=(rows, 2)).round(6)
    return features, (10 * features[:, 0] + random.normal(scale=4, size=rows)).round(2)


def evaluation(sandbox, features, responses, evaluate, **settings):
    rows = [[*row, response] for row, response in zip(features.tolist(), responses.tolist(), strict=True)]
    dataset = {"columns": ["a", "b", "y"], "rows": rows}
    if responses.dtype == float:
        dataset["target"] = "y"
    else:
        settings["vote_ties"] = "lowest_label"
    experiment = {"dataset": dataset, "scaling": "zscore", "evaluate": {"k": KS} | evaluate, **settings}
    return sandbox.results(experiment)["evaluation"]


def scaled(model):
    return make_pipeline(StandardScaler(), model)


def measure(score, positive):
    if score in ("accuracy", "balanced_accuracy"):
        return getattr(metrics, f"{score}_score")
    labels = [positive] if positive else None
    return partial(getattr(metrics, f"{score}_score"), labels=labels, average="macro", zero_division=0)


def assert_tuned_alike(found, model, scorer, folds, split, name, sign=1):
    train_x, test_x, train_y, test_y = split
    grid = {f"{type(model).__name__.lower()}__n_neighbors": KS}
    search = GridSearchCV(scaled(model), grid, scoring=scorer, cv=folds).fit(train_x, train_y)

    means = sign * search.cv_results_["mean_test_score"]
    assert [score["mean_over_folds"] for score in found["scores"]] == pytest.approx(means)
    assert found["best_k"] == found["test"]["k"] == KS[search.best_index_]
    assert found["test"][name] == pytest.approx(sign * search.score(test_x, test_y))


@pytest.mark.parametrize("sizes", [(10, 10, 10), (7, 7, 7, 7), (13, 5, 2, 9), (15, 15)])
@pytest.mark.parametrize(("test_size", "seed"), [(0.25, 0), (0.3, 42), (5, 7), (0.5, 2**32 - 1)])
def test_stratify_holds_out_the_same_rows(sandbox, sizes, test_size, seed):
    features, labels = classes(1, sizes)
    evaluation(sandbox, features, labels, {"test_size": test_size, "seed": seed, "stratify": True})

    _, test = train_test_split(range(1, len(labels) + 1), test_size=test_size, random_state=seed, stratify=labels)
    *first, last = sorted(test)
    report = (sandbox.folder / "reports/lab/report.md").read_text(encoding="utf-8")
    assert f"rows {', '.join(map(str, first))} and {last}." in report


SCORES = [("accuracy", None), ("balanced_accuracy", None)] + [
    (score, positive) for score in ("precision", "recall", "f1") for positive in (None, "quince")
]


@pytest.mark.parametrize(("score", "positive"), SCORES)
def test_a_score_is_taken_over_all_tested_rows(sandbox, score, positive):
    features, labels = classes(2)
    keys = {"folds": 4, "score": score} | ({"positive": positive} if positive else {})
    found = evaluation(sandbox, features, labels, keys)

    predictions = [cross_val_predict(scaled(KNeighborsClassifier(k)), features, labels, cv=4) for k in KS]
    expected = [measure(score, positive)(labels, each) for each in predictions]
    assert [entry[score] for entry in found["scores"]] == pytest.approx(expected)
    assert found["best_k"] == KS[np.argmax(expected)]


@pytest.mark.parametrize(("score", "positive"), SCORES)
@pytest.mark.parametrize(("stratify", "fold_seed"), [(True, None), (False, 3)])
def test_tune_is_grid_search(sandbox, score, positive, stratify, fold_seed):
    features, labels = classes(5)
    tune = {"folds": 4} | ({"seed": fold_seed} if fold_seed else {})
    keys = {"test_size": 0.3, "seed": 11, "stratify": stratify, "tune": tune, "score": score}
    found = evaluation(sandbox, features, labels, keys | ({"positive": positive} if positive else {}))

    split = train_test_split(features, labels, test_size=0.3, random_state=11, stratify=labels if stratify else None)
    folds = StratifiedKFold(4, shuffle=bool(fold_seed), random_state=fold_seed)
    scorer = metrics.make_scorer(lambda truth, predicted: measure(score, positive)(truth, predicted))
    assert_tuned_alike(found, KNeighborsClassifier(), scorer, folds, split, score)


# The smaller table is worked in long decimals, and the larger in floats.
@pytest.mark.parametrize("rows", [23, 130])
@pytest.mark.parametrize(("weights", "their_weights"), [("uniform", "uniform"), ("inverse", "distance")])
@pytest.mark.parametrize(
    ("keys", "folds"),
    [({}, LeaveOneOut()), ({"folds": 4}, KFold(4)), ({"folds": 7, "seed": 9}, KFold(7, shuffle=True, random_state=9))],
)
def test_regression_errors(sandbox, rows, weights, their_weights, keys, folds):
    features, targets = numbers(rows, rows)
    found = evaluation(sandbox, features, targets, keys, weights=weights)

    for k, entry in zip(KS, found["scores"], strict=True):
        model = scaled(KNeighborsRegressor(k, weights=their_weights))
        estimates = cross_val_predict(model, features, targets, cv=folds)
        assert entry["total"] == rows
        for name, error in ERRORS.items():
            assert entry[name] == pytest.approx(error(targets, estimates))

    means = cross_val_predict(DummyRegressor(), features, targets, cv=folds)
    baseline = [error(targets, means) for error in ERRORS.values()]
    assert [found["baseline"][name] for name in ERRORS] == pytest.approx(baseline)


@pytest.mark.parametrize("rows", [31, 130])
@pytest.mark.parametrize(
    ("score", "scorer", "sign"),
    [("rmse", "neg_root_mean_squared_error", -1), ("mae", "neg_mean_absolute_error", -1), ("r2", "r2", 1)],
)
def test_tune_is_grid_search_in_regression(sandbox, rows, score, scorer, sign):
    features, targets = numbers(4, rows)
    found = evaluation(sandbox, features, targets, {"seed": 8, "tune": {"folds": 5}, "score": score})

    split = train_test_split(features, targets, random_state=8)
    assert_tuned_alike(found, KNeighborsRegressor(), scorer, KFold(5), split, score, sign)
