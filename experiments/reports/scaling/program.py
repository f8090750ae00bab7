from collections import Counter

import numpy as np

X = np.array([
    [22, 31000], [25, 58000], [29, 39000], [33, 64000], [47, 46000], [52, 49000],
    [58, 43500], [61, 70000],
], dtype=float)
y = np.array(["Yes", "Yes", "Yes", "Yes", "No", "No", "No", "No"])


def minmax(X, point):
    """The rows and the point, scaled so that each feature of the rows runs from 0 to 1."""
    centre, spread = X.min(axis=0), np.ptp(X, axis=0)
    spread[np.ptp(X, axis=0) == 0] = 1  # A constant column cannot be scaled.
    return (X - centre) / spread, (point - centre) / spread


def zscore(X, point):
    """The rows and the point, in standard deviations from the rows' mean."""
    centre, spread = X.mean(axis=0), X.std(axis=0)
    spread[np.ptp(X, axis=0) == 0] = 1  # A constant column cannot be scaled.
    return (X - centre) / spread, (point - centre) / spread


def euclidean(X, point):
    """Each row's straight-line distance from the point."""
    return np.sqrt(((X - point) ** 2).sum(axis=1))


def rank(X, point, scale=None):
    """The rows' places, nearest first, and their distances in that order."""
    if scale:
        X, point = scale(X, point)
    d = euclidean(X, point)
    order = np.argsort(d, kind="stable")  # Equal distances keep row order.
    return order, d[order]


def vote(labels):
    """The commonest of the labels, which come nearest first."""
    return Counter(labels).most_common(1)[0][0]  # A tie goes to the nearest.


def classify(points, ks, scale=None):
    for number, point in enumerate(points, 1):
        order, d = rank(X, point, scale)
        print(f"Point {number}, nearest rows first:")
        for row, distance in zip(order, d):
            print(" ", f"{distance:.4f} {y[row]} (row {row + 1})")
        for k in ks:
            print(f"K = {k}:", vote(y[order[:k]]))


print("Worked example")
classify([[27, 47000]], [3])

print("\nTask 1")
classify([[27, 47000]], [3], scale=minmax)

print("\nTask 2")
classify([[27, 47000]], [3], scale=zscore)
