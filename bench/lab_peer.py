"""The fruit or the Iris lab as a lean script, with scikit-learn, Matplotlib and a Markdown template.

usage: lab_peer.py fruit|iris FOLDER
"""

import sys
from pathlib import Path
from typing import Any

import jinja2
import markdown
import numpy as np
from matplotlib.figure import Figure
from sklearn.neighbors import KNeighborsClassifier

PAGE = """# K nearest neighbours
{% for heading, rows in tables %}
|{% for cell in heading %} {{ cell }} |{% endfor %}
|{% for cell in heading %}--:|{% endfor %}
{% for row in rows %}|{% for cell in row %} {{ cell }} |{% endfor %}
{% endfor %}{% endfor %}
{% for name in figures %}![{{ name }}]({{ name }})
{% endfor %}"""

folder = Path(sys.argv[2])
tables: list[tuple[Any, Any]] = []
figures: dict[str, Figure] = {}


def plot(name: str) -> Any:
    return figures.setdefault(f"{name}.svg", Figure()).subplots()


def regions(model: Any, x: Any, y: Any, k: int) -> None:
    grid = np.meshgrid(*np.linspace(x.min(0), x.max(0), 200).T)
    axes = plot(f"regions-{k}")
    axes.contourf(*grid, model.fit(x, y).predict(np.reshape(grid, (2, -1)).T).reshape(200, 200), alpha=0.3)
    axes.scatter(*x.T, c=y)


def fruit() -> None:
    x, y = np.array([[150, 170, 140, 130, 120, 110], [7, 7.5, 6.8, 6.5, 6.2, 6]]).T, np.repeat([0, 1], 3)
    for point in [135, 6.7], [115, 6.1]:
        distances, rows = KNeighborsClassifier(6).fit(x, y).kneighbors([point])
        tables.append((["Row", "Distance"], np.c_[rows[0] + 1, distances[0]]))
        tables.append((["K", "Class"], [(k, KNeighborsClassifier(k).fit(x, y).predict([point])) for k in (1, 3, 5)]))
        plot(f"point-{point[0]}").scatter(*np.vstack([x, point]).T, c=[*y, 2])
    for k in 1, 3, 5:
        regions(KNeighborsClassifier(k), x, y, k)


def iris() -> None:
    from sklearn import datasets, metrics, model_selection, pipeline, preprocessing

    def model(k: int) -> Any:
        return pipeline.make_pipeline(preprocessing.StandardScaler(), KNeighborsClassifier(k))

    x, y = datasets.load_iris(return_X_y=True)
    predicted = {k: model_selection.cross_val_predict(model(k), x, y, cv=10) for k in range(1, 26)}
    accuracy = {k: float(np.mean(classes == y)) for k, classes in predicted.items()}
    best = max(accuracy, key=accuracy.__getitem__)
    plot("accuracy").plot(list(accuracy), list(accuracy.values()))
    tables.append((["K", "Accuracy"], accuracy.items()))
    tables.append((range(3), metrics.confusion_matrix(y, predicted[best])))
    tables.append((range(3), metrics.precision_recall_fscore_support(y, predicted[best])))
    for k in 1, best, 25:
        regions(model(k), x[:, 2:], y, k)


{"fruit": fruit, "iris": iris}[sys.argv[1]]()
folder.mkdir()
text = jinja2.Template(PAGE).render(tables=tables, figures=figures)
(folder / "report.md").write_text(text)
(folder / "report.html").write_text(markdown.markdown(text, extensions=["tables"]))
for name, figure in figures.items():
    figure.savefig(folder / name)
