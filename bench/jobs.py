"""The jobs that the benchmark times: fixed ones by table, and seeded random ones."""

import json
import random
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tables
from tables import coarse, counts, measured, mixed, one_hot, pixels, sixths, survey, words

EXPERIMENT = "job.json"


@dataclass
class Job:
    """Unless its settings, points or students say otherwise, a leave-one-out sweep over K = 1..25."""

    name: str
    kind: tables.Kind
    rows: int
    features: int
    settings: dict[str, Any] = field(default_factory=dict)
    peer: str | None = "scikit-learn"
    points: int = 0
    students: int = 0

    def write(self) -> None:
        """The experiment and its tables, in the current folder."""
        keys: dict[str, Any] = {"dataset": {"file": "data.csv"}, **self.settings}
        table = self.kind(self.rows + self.points, self.features)
        if "target" in keys["dataset"]:
            table = tables.priced(table)

        if self.points:
            table.iloc[self.rows :, :-1].to_csv("points.csv", index=False)
            table = table[: self.rows]
            keys |= {"test_points": "points.csv", "k": 5}
        elif self.students:
            write_roster(Path("roster.csv"), self.students)
            keys["students"] = {"roster": "roster.csv", "seed": "the benchmark"}
            keys["tasks"] = [{"title": "Your own point", "personal_points": 1, "k": [1, 3, 5]}]
        else:
            keys["evaluate"] = {"k": "1..25", **keys.get("evaluate", {})}

        if "file" in keys.get("evaluate", {}):
            table[::3].to_csv("test.csv", index=False)
            table = table.drop(table.index[::3])
        file = keys["dataset"]["file"]
        (table.to_excel if file.endswith(".xlsx") else table.to_csv)(file, index=False)
        Path(EXPERIMENT).write_text(json.dumps(keys))


def write_roster(path: Path, students: int) -> None:
    path.write_text("id\n" + "".join(f"S{number}\n" for number in range(students)))


MINMAX, ZSCORE = {"scaling": "minmax"}, {"scaling": "zscore"}
HOLDOUT = {"evaluate": {"test_size": 0.2, "seed": 1}}

SWEEPS = [
    Job("Sweep, 500,000 × 3", measured, 500_000, 3, peer="kiddo"),
    Job("Sweep, 30,000 × 16", measured, 30_000, 16, peer="faiss"),
    Job("Sweep, 20,000 × 64", measured, 20_000, 64, peer="faiss"),
    Job("Sweep, 10,000 × 784 pixels", pixels, 10_000, 784, peer="faiss"),
]

FLOOR = [
    Job("One-hot 3,000 × 50, min-max", one_hot, 3_000, 50, MINMAX),
    Job("Survey 1,000 × 30, min-max, Chebyshev", survey, 1_000, 30, {**MINMAX, "metric": "chebyshev"}),
    Job("Word counts 3,000 × 300, min-max, holdout", counts, 3_000, 300, MINMAX | HOLDOUT),
    Job("Word counts 3,000 × 300, z-score", counts, 3_000, 300, ZSCORE),
    Job("Sixths at full precision, 3,000 × 10", sixths, 3_000, 10),
    Job("Text and numbers, 30,000 × 14, min-max", mixed, 30_000, 14, MINMAX),
    Job("1,000 test points against 5,000 × 784, z-score", pixels, 5_000, 784, ZSCORE, points=1_000),
    Job("10,000 test points against 20,000 × 30, z-score", measured, 20_000, 30, ZSCORE, points=10_000),
    Job("300 students on a survey of 2,000 × 10, min-max", survey, 2_000, 10, MINMAX, peer=None, students=300),
]

SETTINGS = [
    Job("784 measured features, 10,000 rows", measured, 10_000, 784),
    Job("Eight features, 100,000 rows", measured, 100_000, 8),
    Job("Manhattan, 15,000 × 20", measured, 15_000, 20, {"metric": "manhattan"}),
    Job("Chebyshev, 15,000 × 20", measured, 15_000, 20, {"metric": "chebyshev"}),
    Job("Minkowski p = 3, 4,000 × 20", measured, 4_000, 20, {"metric": "minkowski", "p": 3}),
    Job("Minkowski p = 1.7, 4,000 × 20", measured, 4_000, 20, {"metric": "minkowski", "p": 1.7}),
    Job("Cosine, 15,000 × 100", measured, 15_000, 100, {"metric": "cosine"}),
    Job("Hamming on text, 15,000 × 12", words, 15_000, 12, {"metric": "hamming"}),
    Job("Weights 1/d, 100,000 × 4", measured, 100_000, 4, {"weights": "inverse"}),
    Job("Weights 1/d on a grid, 20,000 × 10", coarse, 20_000, 10, {"weights": "inverse"}),
    Job("Z-score, 20,000 × 30", measured, 20_000, 30, ZSCORE),
    Job("Z-score on a grid, 20,000 × 10", coarse, 20_000, 10, ZSCORE),
    Job("Min-max on a grid, 20,000 × 10", coarse, 20_000, 10, MINMAX),
    Job("Z-score and cosine, 10,000 × 30", measured, 10_000, 30, {**ZSCORE, "metric": "cosine"}),
    Job("Mostly duplicates, 100,000 × 3", coarse, 100_000, 3),
    Job("K = 1..500, 20,000 × 20", measured, 20_000, 20, {"evaluate": {"k": "1..500"}}),
    Job("Z-score folds, 20,000 × 30", measured, 20_000, 30, {**ZSCORE, "evaluate": {"folds": 10}}),
    Job("Holdout, 1,000,000 × 3", measured, 1_000_000, 3, HOLDOUT),
    Job("Test file, 15,000 × 200", pixels, 15_000, 200, {"evaluate": {"file": "test.csv"}}),
    Job("Workbook, 30,000 × 6", measured, 30_000, 6, {"dataset": {"file": "data.xlsx"}}),
]

KINDS = [
    *[measured, pixels, counts, tables.binary, one_hot, survey, tables.sparse],
    *[mixed, tables.duplicated, sixths, tables.standardised],
]
SHAPES = [(5_000, 1), (300, 2), (20_000, 3), (1_000, 6), (10_000, 8), (5_000, 15), (2_000, 40), (1_500, 300)]
METRICS: list[dict[str, Any]] = [
    *[{}] * 5,
    *({"metric": metric} for metric in ["manhattan", "chebyshev", "cosine", "hamming"]),
    *({"metric": "minkowski", "p": p} for p in [1.5, 3]),
]
SPLITS: list[dict[str, Any]] = [
    {},
    {"evaluate": {"folds": 5}},
    HOLDOUT,
    {"evaluate": {**HOLDOUT["evaluate"], "tune": {"folds": 5}}},
]


def random_job(seed: int, growth: int) -> Job:
    """With `growth` times the usual rows."""
    draw = random.Random(seed)
    kind = draw.choice(KINDS)
    rows, features = draw.choice(SHAPES)

    settings = dict(draw.choice([metric for metric in METRICS if kind is not mixed or "cosine" not in metric.values()]))
    scaling = draw.choice([{}, MINMAX, ZSCORE])
    settings |= {} if settings.get("metric") == "hamming" else scaling
    settings |= draw.choice([{}, {}, {"weights": "inverse"}])
    settings |= draw.choice([{}, {}, {}, {"distance_ties": "all"}])
    settings |= draw.choice([{}, {}, {}, {"dataset": {"file": "data.csv", "target": "Price"}}])

    job = Job("", kind, rows * growth, features, settings)
    match draw.choice(["evaluate"] * 7 + ["points"] * 2 + ["students"]):
        case "evaluate":
            job.settings |= draw.choice(SPLITS)
            work = ""
        case "points":
            job.points = min(job.rows // 4, 20_000)
            work = f", {job.points:,} points"
        case _:
            job.students, job.peer = 100, None
            work = ", 100 students"

    job.name = f"{seed}: {kind.__name__} {job.rows:,} × {features}{work} {json.dumps(job.settings)}".replace('"', "")
    return job
