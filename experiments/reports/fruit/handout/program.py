from collections import Counter

import numpy as np

X = np.array([[150, 7], [170, 7.5], [140, 6.8], [130, 6.5], [120, 6.2], [110, 6]], dtype=float)
y = np.array(["Apple", "Apple", "Apple", "Orange", "Orange", "Orange"])


def euclidean(X, point):
    """Each row's straight-line distance from the point."""
    return np.sqrt(((X - point) ** 2).sum(axis=1))


def rank(X, point):
    """The rows' places, nearest first, and their distances in that order."""
    d = euclidean(X, point)
    order = np.argsort(d, kind="stable")  # Equal distances keep row order.
    return order, d[order]


def vote(labels):
    """The commonest of the labels, which come nearest first."""
    return Counter(labels).most_common(1)[0][0]  # A tie goes to the nearest.


def classify(points, ks):
    for number, point in enumerate(points, 1):
        order, d = rank(X, point)
        print(f"Point {number}, nearest rows first:")
        for row, distance in zip(order, d):
            print(" ", f"{distance} {y[row]} (row {row + 1})")
        for k in ks:
            print(f"K = {k}:", vote(y[order[:k]]))


classify([[135, 6.7]], [3])
