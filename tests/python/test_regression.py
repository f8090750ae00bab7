"""Estimates equal scikit-learn's."""

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from test_sklearn import SCALERS, WEIGHTS, write_csv

KS = [1, 2, 5, 12]
METRICS = [
    {"metric": "euclidean"},
    {"metric": "manhattan"},
    {"metric": "chebyshev"},
    {"metric": "minkowski", "p": 3},
    {"metric": "cosine"},
]


def seeded_data(seed, features):
    """Rows, their targets and test points, with so many digits that no distances tie."""
    random = np.random.default_rng(seed)
    rows = random.normal(2, 1, (95, features)) * 10.0 ** np.arange(features)
    targets = np.sin(rows[:80, 0]) * 40 + random.normal(0, 5, 80)
    return rows[:80].round(8), targets.round(3), rows[80:].round(8)


def estimates(sandbox, rows, targets, points, **settings):
    """A line for each point, and a column for each K."""
    header = [f"x{number}" for number in range(rows.shape[1])]
    write_csv(sandbox.folder / "rows.csv", [[*header, "y"], *np.column_stack([rows, targets]).tolist()])

    dataset = {"file": "rows.csv", "target": "y"}
    results = sandbox.results({"dataset": dataset, "test_points": points.tolist(), "k": KS, **settings})
    return np.reshape([estimate["prediction"] for estimate in results["estimates"]], (len(points), len(KS)))


def sklearn_estimates(rows, targets, points, scaling="none", weights="uniform", **metric):
    def predict(k):
        regressor = KNeighborsRegressor(k, weights=WEIGHTS[weights], **metric)
        return make_pipeline(SCALERS[scaling](), regressor).fit(rows, targets).predict(points)

    return np.column_stack([predict(k) for k in KS])


@pytest.mark.parametrize("weights", WEIGHTS)
@pytest.mark.parametrize(("scaling", "features"), [("none", 1), ("minmax", 2), ("zscore", 4)])
def test_weights_and_scalings(sandbox, weights, scaling, features):
    data = seeded_data(features, features)
    settings = {"weights": weights, "scaling": scaling}
    assert estimates(sandbox, *data, **settings) == pytest.approx(sklearn_estimates(*data, **settings), rel=1e-9)


@pytest.mark.parametrize("metric", METRICS, ids=lambda metric: metric["metric"])
def test_metrics(sandbox, metric):
    data = seeded_data(7, 3)
    settings = {"weights": "inverse", "scaling": "zscore", **metric}
    assert estimates(sandbox, *data, **settings) == pytest.approx(sklearn_estimates(*data, **settings), rel=1e-9)


def test_rows_at_distance_0_are_averaged_alone(sandbox):
    rows, targets, _ = seeded_data(3, 2)
    rows[40:45] = rows[:5]
    data = rows, targets, rows[:10]

    # At K = 1 a row and its twin tie, and scikit-learn may take either.
    expected = sklearn_estimates(*data, weights="inverse")[:, 1:]
    assert estimates(sandbox, *data, weights="inverse")[:, 1:] == pytest.approx(expected, rel=1e-9)
