from collections import Counter

import numpy as np

X = np.array([
    [1, 2], [2, 3], [3, 1], [6, 5], [7, 7], [8, 6], [3, 4], [4, 3], [5, 2], [6, 3],
], dtype=float)
y = np.array([
    "Red", "Red", "Blue", "Red", "Red", "Red", "Blue", "Blue", "Blue", "Red",
])


def euclidean(X, point):
    """Each row's straight-line distance from the point."""
    return np.sqrt(((X - point) ** 2).sum(axis=1))


def manhattan(X, point):
    """Each row's gaps from the point, added up."""
    return abs(X - point).sum(axis=1)


def rank(X, point, metric=euclidean):
    """The rows' places, nearest first, and their distances in that order."""
    d = metric(X, point)
    order = np.argsort(d, kind="stable")  # Equal distances keep row order.
    return order, d[order]


def vote(labels):
    """The commonest of the labels, which come nearest first."""
    return Counter(labels).most_common(1)[0][0]  # A tie goes to the nearest.


def classify(points, ks, metric=euclidean):
    for number, point in enumerate(points, 1):
        order, d = rank(X, point, metric)
        print(f"Point {number}, nearest rows first:")
        for row, distance in zip(order, d):
            print(" ", f"{distance} {y[row]} (row {row + 1})")
        for k in ks:
            print(f"K = {k}:", vote(y[order[:k]]))


print("Worked example")
classify([[4, 4]], [5])

print("\nTask 1")
classify([[4, 4]], range(1, 11))

print("\nTask 2")
classify([[4, 4]], [5], metric=manhattan)
