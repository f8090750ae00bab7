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


def average(targets, d, power=0):
    """The mean of the targets, weighted by their distances. Both come nearest first."""
    if power and d[0] == 0:  # Rows on the point itself are averaged alone.
        weights = d == 0
    else:
        weights = 1 / d**power
    return np.sum(weights * targets) / np.sum(weights)


def estimate(points, ks, power=0):
    for number, point in enumerate(points, 1):
        order, d = rank(X, point)
        print(f"Point {number}, nearest rows first:")
        for row, distance in zip(order, d):
            print(" ", f"{distance} {y[row]} (row {row + 1})")
        for k in ks:
            print(f"K = {k}:", f"{average(y[order[:k]], d[:k], power):.2f}")


print("Worked example")
estimate([[50]], [1, 3, 5])

print("\nTask 1")
estimate([[50]], [3], power=1)

print("\nTask 2")
estimate([[70]], [2])

print("\nTask 3")
estimate([[120]], [3])
