from collections import Counter

import numpy as np


def encode(rows):
    """The rows as numbers. A word becomes its place in WORDS."""
    return np.array([
        [WORDS[at].index(value) if at in WORDS else float(value) for at, value in enumerate(row)]
        for row in rows
    ], dtype=float)


WORDS = {
    0: ["clear", "cloudy", "rain"],
    1: ["calm", "gusty"],
    2: ["light", "heavy"],
    3: ["early", "late"],
}
X = encode([
    ["clear", "calm", "light", "early"], ["clear", "gusty", "light", "late"],
    ["cloudy", "calm", "light", "late"], ["clear", "calm", "heavy", "late"],
    ["cloudy", "calm", "heavy", "early"], ["rain", "calm", "light", "late"],
    ["rain", "gusty", "heavy", "early"], ["cloudy", "gusty", "heavy", "late"],
    ["rain", "calm", "heavy", "late"], ["clear", "gusty", "heavy", "early"],
    ["rain", "gusty", "light", "late"], ["cloudy", "gusty", "light", "early"],
])
y = np.array([
    "bike", "bike", "bike", "bike", "bike", "bus", "bus", "bus", "bus", "bus", "bus",
    "bike",
])


def hamming(X, point):
    """In how many features each row differs from the point."""
    return (X != point).sum(axis=1, dtype=float)


def rank(X, point):
    """The rows' places, nearest first, and their distances in that order."""
    d = hamming(X, point)
    order = np.argsort(d, kind="stable")  # Equal distances keep row order.
    return order, d[order]


def vote(labels):
    """The commonest of the labels, which come nearest first."""
    return Counter(labels).most_common(1)[0][0]  # A tie goes to the nearest.


def classify(points, ks):
    for number, point in enumerate(points, 1):
        order, d = rank(X, point)
        print(f"Point {number}, nearest rows first:")
        for row, distance in zip(order[:10], d):
            print(" ", f"{distance:.4f} {y[row]} (row {row + 1})")
        for k in ks:
            print(f"K = {k}:", vote(y[order[:k]]))


classify(encode([["rain", "calm", "light", "early"]]), [3])
