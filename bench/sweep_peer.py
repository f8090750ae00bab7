"""A K sweep as a Python expert would write it: one search for all K, and the votes in NumPy.

usage: sweep_peer.py LIBRARY EXPERIMENT.json

Prints its seconds, without Python's start and imports, and the correct predictions at the largest K.
Under leave-one-out it scales once, where knnlab fits the scaling again for every row.
"""

import json
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import MinMaxScaler, StandardScaler

library, experiment = sys.argv[1], Path(sys.argv[2])
lab = json.loads(experiment.read_text())
# Each brings threads of its own, so only the one that is timed is loaded.
if library == "faiss":
    import faiss
elif library == "pykdtree":
    from pykdtree.kdtree import KDTree


def read(name: str) -> pd.DataFrame:
    path = experiment.with_name(name)
    return pd.read_excel(path) if path.suffix == ".xlsx" else pd.read_csv(path)


def nearest(known: Any, asked: Any, count: int) -> Any:
    """The distances and the indices of each asked point's neighbours."""
    if "scaling" in lab:
        scaler = {"zscore": StandardScaler, "minmax": MinMaxScaler}[lab["scaling"]]().fit(known)
        known, asked = scaler.transform(known), scaler.transform(asked)
    if library == "faiss":
        return faiss.knn(asked.astype("float32"), known.astype("float32"), count)
    if library == "pykdtree":
        return KDTree(known).query(asked, count, sqr_dists=True)
    search = NearestNeighbors(metric=lab.get("metric", "euclidean"), p=lab.get("p", 2), n_jobs=-1)
    return search.fit(known).kneighbors(asked, count)


def correct(distances: Any, votes: Any, truth: Any) -> list[int]:
    weighted = "weights" in lab
    tally = np.zeros((len(truth), votes.max() + 1), "float64" if weighted else "int16")
    everyone, scores = np.arange(len(truth)), []
    for place in range(votes.shape[1]):
        tally[everyone, votes[:, place]] += 1 / (distances[:, place] + 1e-12) if weighted else 1
        scores.append(int(np.count_nonzero(tally.argmax(1) == truth)))
    return scores


def sweep() -> int:
    plan, table = lab["evaluate"], read(lab["dataset"]["file"])
    largest, own_rows = int(plan["k"].split("..")[1]), len(table)
    if "file" in plan:
        table = pd.concat([table, read(plan["file"])])
    y = pd.factorize(table.pop("Class"))[0]
    if not pd.api.types.is_numeric_dtype(table.iloc[:, 0]):
        table = table.apply(lambda column: pd.factorize(column)[0])
    x, rows = np.ascontiguousarray(table, float), np.arange(len(y))
    if "folds" in plan:
        splits = list(StratifiedKFold(plan["folds"]).split(x, y))
    elif "test_size" in plan:
        splits = [train_test_split(rows, test_size=plan["test_size"], random_state=plan["seed"])]
    elif "file" in plan:
        splits = [(rows[:own_rows], rows[own_rows:])]
    else:
        distances, found = nearest(x, x, largest + 1)
        return correct(distances[:, 1:], y[found[:, 1:]], y)[-1]
    searches = ((nearest(x[known], x[asked], largest), y[known], y[asked]) for known, asked in splits)
    return sum(correct(distances, labels[found], truth)[-1] for (distances, found), labels, truth in searches)


start = time.perf_counter()
score = sweep()
print(time.perf_counter() - start, score)
