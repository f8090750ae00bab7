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


def predict(X, y, points, ks):
    """For each K, the prediction for each point."""
    predictions = {k: [] for k in ks}
    for point in points:
        order, d = rank(X, point)
        for k in ks:
            predictions[k].append(vote(y[order[:k]]))
    return {k: np.array(predictions[k]) for k in ks}


def cross_validate(folds, ks):
    """For each K, the prediction for each row from the rows of the other folds."""
    predictions = {k: np.empty_like(y) for k in ks}
    rows = np.concatenate(folds)
    for test in folds:
        train = np.setdiff1d(rows, test)
        found = predict(X[train], y[train], X[test], ks)
        for k in ks:
            predictions[k][test] = found[k]
    return predictions


def find_accuracy(truth, predicted):
    return np.mean(predicted == truth)


print("Worked example")
classify(encode([["rain", "calm", "light", "early"]]), [3])

print("\nTask 1")
classify(encode([["cloudy", "gusty", "heavy", "early"]]), [1, 3, 5])

print("\nTask 2")
folds = [[row] for row in range(len(y))]
y_test = y  # Every row is tested once.
predictions = cross_validate(folds, [1, 3, 5])
scores = {k: find_accuracy(y_test, predictions[k]) for k in predictions}
for k in scores:
    print(f"K = {k}: accuracy {scores[k]:.4f}")
best = max(scores, key=scores.get)  # Of equal scores, the smallest K.
print(f"Best K: {best}")
predicted = predictions[best]

for truth, guess in zip(y_test, predicted):
    print(f"True {truth}, predicted {guess}:", "right" if truth == guess else "WRONG")
print(f"Accuracy: {np.mean(predicted == y_test):.4f}")
print("Confusion matrix (rows true, columns predicted):")
labels = np.union1d(y_test, predicted)
matrix = np.array([[np.sum(predicted[y_test == a] == b) for b in labels] for a in labels])
print(matrix)
for label, hits, real, given in zip(labels, matrix.diagonal(), matrix.sum(1), matrix.sum(0)):
    precision, recall, f1 = hits / max(given, 1), hits / max(real, 1), 2 * hits / (given + real)
    print(f"Class {label}: precision {precision:.4f}, recall {recall:.4f}, F1 {f1:.4f}")
