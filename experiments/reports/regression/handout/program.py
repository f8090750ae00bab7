import numpy as np

X = np.array([[30], [38], [45], [52], [60], [71], [80], [95]], dtype=float)
y = np.array([450, 540, 570, 690, 720, 880, 910, 1150], dtype=float)


def euclidean(X, point):
    """Each row's straight-line distance from the point."""
    return np.sqrt(((X - point) ** 2).sum(axis=1))


def rank(X, point):
    """The rows' places, nearest first, and their distances in that order."""
    d = euclidean(X, point)
    order = np.argsort(d, kind="stable")  # Equal distances keep row order.
    return order, d[order]


def average(targets):
    """The mean of the targets."""
    return np.mean(targets)


def estimate(points, ks):
    for number, point in enumerate(points, 1):
        order, d = rank(X, point)
        print(f"Point {number}, nearest rows first:")
        for row, distance in zip(order, d):
            print(" ", f"{distance} {y[row]} (row {row + 1})")
        for k in ks:
            print(f"K = {k}:", f"{average(y[order[:k]]):.2f}")


estimate([[50]], [1, 3, 5])
