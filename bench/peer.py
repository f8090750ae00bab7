"""A job as a Python expert would write it: one search for all K, and the votes in NumPy.

usage: peer.py scikit-learn|faiss EXPERIMENT.json

Prints its wall and CPU seconds, without Python's start and imports, and the correct predictions at the largest K.
Under leave-one-out it scales once, where knnlab fits the scaling again for every row.
"""

import json
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold, StratifiedKFold, train_test_split
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import MinMaxScaler, StandardScaler

library, experiment = sys.argv[1], Path(sys.argv[2])
lab = json.loads(experiment.read_text())
metric = lab.get("metric", "euclidean")
is_regression = "target" in lab["dataset"]
# It brings threads of its own, so it is loaded only if it is timed.
if library == "faiss":
    import faiss


def read(name: str) -> pd.DataFrame:
    path = experiment.with_name(name)
    return pd.read_excel(path) if path.suffix == ".xlsx" else pd.read_csv(path)


class Features:
    """The numbers, and any text coded so that two different values are 1 apart."""

    def __init__(self, table: pd.DataFrame) -> None:
        text = table.select_dtypes(exclude="number")
        self.numbers = np.ascontiguousarray(table.drop(columns=text.columns), float)
        self.codes = None
        if not text.empty and metric == "hamming":
            self.codes = text.apply(lambda column: pd.factorize(column)[0]).to_numpy(float)
        elif not text.empty:
            p = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf}.get(metric) or lab["p"]
            self.codes = pd.get_dummies(text).to_numpy(float) * 0.5 ** (1 / p)

    def nearest(self, known: Any, asked: Any, count: int) -> Any:
        """The distances and the places among the `known` rows of each asked row's neighbours."""
        x, queries = self.numbers[known], self.numbers[asked]
        if "scaling" in lab:
            scaler = {"zscore": StandardScaler, "minmax": MinMaxScaler}[lab["scaling"]]().fit(x)
            x, queries = scaler.transform(x), scaler.transform(queries)
        if self.codes is not None:
            x, queries = np.hstack([x, self.codes[known]]), np.hstack([queries, self.codes[asked]])

        if library == "faiss":
            return faiss.knn(queries.astype("float32"), x.astype("float32"), count)
        return NearestNeighbors(metric=metric, p=lab.get("p", 2), n_jobs=-1).fit(x).kneighbors(queries, count)


def predictions(distances: Any, answers: Any) -> Any:
    """For each K in turn."""
    weights = 1 / (distances + 1e-12) if "weights" in lab else None
    if is_regression:
        weights = np.ones_like(answers) if weights is None else weights
        yield from ((weights * answers).cumsum(1) / weights.cumsum(1)).T
        return

    tally = np.zeros((len(answers), answers.max() + 1), "int16" if weights is None else "float64")
    everyone = np.arange(len(answers))
    for place in range(answers.shape[1]):
        tally[everyone, answers[:, place]] += 1 if weights is None else weights[:, place]
        yield tally.argmax(1)


def last_score(distances: Any, answers: Any, truth: Any) -> float:
    each_k = predictions(distances, answers)
    if is_regression:
        return [float(np.square(predicted - truth).sum()) for predicted in each_k][-1]
    return [int(np.count_nonzero(predicted == truth)) for predicted in each_k][-1]


def folds(count: int, rows: Any, y: Any) -> list[Any]:
    splitter = KFold(count) if is_regression else StratifiedKFold(count)
    return [(rows[known], rows[asked]) for known, asked in splitter.split(rows, y[rows])]


def splits(plan: dict[str, Any], own_rows: int, y: Any) -> list[Any]:
    rows = np.arange(len(y))
    if "folds" in plan:
        return folds(plan["folds"], rows, y)
    if "file" in plan:
        return [(rows[:own_rows], rows[own_rows:])]
    known, asked = train_test_split(rows, test_size=plan["test_size"], random_state=plan["seed"])
    return [(known, asked), *(folds(plan["tune"]["folds"], known, y) if "tune" in plan else [])]


def run() -> float:
    plan = lab.get("evaluate", {})
    table = read(lab["dataset"]["file"])
    own_rows = len(table)
    if "file" in plan:
        table = pd.concat([table, read(plan["file"])])
    y = table.pop("Price").to_numpy() if is_regression else pd.factorize(table.pop("Class"))[0]

    if "test_points" in lab:
        features = Features(pd.concat([table, read(lab["test_points"])]))
        distances, found = features.nearest(slice(own_rows), slice(own_rows, None), lab["k"])
        return last_score(distances, y[found], 0)

    features = Features(table)
    largest = int(plan["k"].split("..")[1])
    if plan.keys() == {"k"}:
        distances, found = features.nearest(slice(None), slice(None), largest + 1)
        return last_score(distances[:, 1:], y[found[:, 1:]], y)

    total = 0.0
    for known, asked in splits(plan, own_rows, y):
        distances, found = features.nearest(known, asked, largest)
        total += last_score(distances, y[known][found], y[asked])
    return total


wall, cpu = time.perf_counter(), time.process_time()
score = run()
print(time.perf_counter() - wall, time.process_time() - cpu, score)
