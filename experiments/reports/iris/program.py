import csv
from collections import Counter

import numpy as np
from sklearn.model_selection import StratifiedKFold, train_test_split


def read(name):
    with open(name, encoding="utf-8", newline="") as file:
        return np.array(list(csv.reader(file))[1:])


table = read("iris.csv")
X = np.array(table[:, 1:-1], dtype=float)
y = table[:, -1]


def zscore(X, point):
    """The rows and the point, in standard deviations from the rows' mean."""
    centre, spread = X.mean(axis=0), X.std(axis=0)
    spread[np.ptp(X, axis=0) == 0] = 1  # A constant column cannot be scaled.
    return (X - centre) / spread, (point - centre) / spread


def euclidean(X, point):
    """Each row's straight-line distance from the point."""
    return np.sqrt(((X - point) ** 2).sum(axis=1))


def rank(X, point):
    """The rows' places, nearest first, and their distances in that order."""
    X, point = zscore(X, point)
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


def report(y_test, predicted):
    """Prints how good the predictions are."""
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


print("Evaluation")
train, test = train_test_split(np.arange(len(y)), test_size=45, random_state=42, stratify=y)
X_train, y_train = X[np.sort(train)], y[np.sort(train)]  # Row order settles equal distances.
X_test, y_test = X[np.sort(test)], y[np.sort(test)]

# K is chosen on the training rows alone, by the mean score of the folds.
folds = [train[rows] for _, rows in StratifiedKFold(5).split(train, y[train])]
predictions = cross_validate(folds, range(1, 26))
scores = {
    k: np.mean([find_accuracy(y[fold], predictions[k][fold]) for fold in folds])
    for k in predictions
}
for k in scores:
    print(f"K = {k}: accuracy {scores[k]:.4f}")
best = max(scores, key=lambda k: round(scores[k], 9))  # Of equal scores, the smallest K.
print(f"Best K: {best}")
predicted = predict(X_train, y_train, X_test, [best])[best]
report(y_test, predicted)

print("\nTask 1")
classify([[6, 2.9, 4.9, 1.6]], [1, 5, 13])

print("\nTask 2")
test = [
    9, 12, 18, 19, 26, 29, 30, 31, 36, 45, 55, 56, 64, 68, 69, 73, 76, 78, 82, 104, 108,
    110, 118, 127, 128, 131, 132, 141, 143, 145,
]
train = np.delete(np.arange(len(y)), test)
X_train, X_test, y_train, y_test = X[train], X[test], y[train], y[test]
predictions = predict(X_train, y_train, X_test, [1, 5, 13, 25])
scores = {k: find_accuracy(y_test, predictions[k]) for k in predictions}
for k in scores:
    print(f"K = {k}: accuracy {scores[k]:.4f}")
best = max(scores, key=lambda k: round(scores[k], 9))  # Of equal scores, the smallest K.
print(f"Best K: {best}")
predicted = predictions[best]
report(y_test, predicted)
