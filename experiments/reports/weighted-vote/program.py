from collections import Counter

import numpy as np

X = np.array([[2, 4], [3, 2], [4, 3], [5, 1], [7, 3]], dtype=float)
y = np.array(["Red", "Blue", "Red", "Blue", "Red"])


def euclidean(X, point):
    """Each row's straight-line distance from the point."""
    return np.sqrt(((X - point) ** 2).sum(axis=1))


def rank(X, point):
    """The rows' places, nearest first, and their distances in that order."""
    d = euclidean(X, point)
    order = np.argsort(d, kind="stable")  # Equal distances keep row order.
    return order, d[order]


def vote(labels, d, power=2):
    """The label with the most weight. The labels and distances come nearest first."""
    if power and d[0] == 0:  # Rows on the point itself vote alone.
        weights = d == 0
    else:
        weights = 1 / d**power
    votes = Counter()
    for label, weight in zip(labels, weights):
        votes[label] += weight
    return votes.most_common(1)[0][0]  # A tie goes to the nearest.


def classify(points, ks, power=2):
    for number, point in enumerate(points, 1):
        order, d = rank(X, point)
        print(f"Point {number}, nearest rows first:")
        for row, distance in zip(order, d):
            print(" ", f"{distance} {y[row]} (row {row + 1})")
        for k in ks:
            print(f"K = {k}:", vote(y[order[:k]], d[:k], power))


print("Worked example")
classify([[4, 2]], [3])

print("\nTask 1")
classify([[4, 2]], [5])

print("\nTask 2")
classify([[4, 2]], [3, 5], power=0)
