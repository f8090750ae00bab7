"""Each document's Python program prints exactly its Output section."""

import csv
import io
import os
import random
import re
import subprocess
import sys

import pytest

# Set LISTING_SEEDS to try more.
SEEDS = range(int(os.environ.get("LISTING_SEEDS", 60)))

METRICS = [{"metric": name} for name in ["euclidean", "manhattan", "chebyshev", "hamming", "cosine"]]
METRICS += [{"metric": "minkowski", "p": p} for p in [3, 1.5]]
SCALINGS = ["none", "minmax", "zscore"]
WEIGHTS = ["uniform", "inverse", "inverse_square"]
VOTE_TIES = ["nearest", "lowest_label"]
METHODS = ["leave_one_out", "folds", "holdout", "test_file"]

AWKWARD = ["a|b", "$5-$10", "<script>", '"', "\\", "```", "=1+1", "{x}", "{{ k }}", "'tis", "x, y"]
AWKWARD += ["Яблоко", "りんご", "تفاح", "🍎"]
NAMES = [["Red", "Blue", "Green"], ["10", "9", "2"], ["01", "1.10", "-3"], ["no", "true", "off"], AWKWARD]

# Few distinct values make many ties, and most of these are ties that floats miss.
NUMBERS = {
    "grid": lambda rng: rng.randint(-2, 3),
    "tenths": lambda rng: rng.randint(0, 6) / 10,
    "measured": lambda rng: round(rng.gauss(50, 20), 2),
    "timestamps": lambda rng: 1_700_000_000 + rng.randint(0, 6),
    "offset tenths": lambda rng: (17_000_000_000 + rng.randint(0, 6)) / 10,
    "incomes": lambda rng: 500 * rng.randint(40, 200),
    "tiny": lambda rng: rng.randint(0, 9) / 10**7,
    "constant": lambda rng: 0.1,
}


def fenced(markdown, language):
    [block] = re.findall(rf"^```{language}\n(.*?)^```$", markdown, re.DOTALL | re.MULTILINE)
    return block


def check_listings(built):
    for document in [built / "report.md", built / "handout/handout.md"]:
        markdown = document.read_text(encoding="utf-8")
        command = [sys.executable, "-X", "utf8", "-W", "error", "-"]
        program = fenced(markdown, "python")
        done = subprocess.run(command, input=program, cwd=document.parent, capture_output=True, encoding="utf-8")
        assert (done.returncode, done.stderr) == (0, ""), document
        assert done.stdout == fenced(markdown, "text"), document


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


class Author:
    """Makes up a valid experiment. `kinds` has a key of NUMBERS, or "text", for each feature."""

    def __init__(self, sandbox, seed, kinds=None, names=None):
        self.sandbox, self.rng = sandbox, random.Random(seed)
        self.kinds = kinds or self.some_kinds()
        self.classes = self.rng.sample(names or self.rng.choice(NAMES), self.rng.randint(2, 3))
        self.words = self.rng.sample(names or self.rng.choice([["sun", "rain", "fog"], AWKWARD]), 3)
        self.features = [f"f{at}" for at in range(len(self.kinds))]

    def some_kinds(self):
        palette = self.rng.choices([*NUMBERS, "grid", "grid", "tenths", "text", "text"], k=self.rng.randint(1, 2))
        return self.rng.choices(palette, k=self.rng.choice([1, 2, 2, 2, 3, 4, 13]))

    def point(self):
        return [self.rng.choice(self.words) if kind == "text" else NUMBERS[kind](self.rng) for kind in self.kinds]

    def rows(self, count):
        labels = (self.classes * count)[:count]
        return [[*self.point(), label] for label in self.rng.sample(labels, count)]

    def file(self, stem, rows):
        name = f"{stem}{self.rng.randrange(10**6)}.csv"
        self.sandbox.write(name, as_csv([[*self.features, "kind"][: len(rows[0])], *rows]))
        return name

    def dataset(self, count, gaps=0):
        rows = self.rows(count)
        # A word that the data lack would be refused in a test point as a slip.
        for row, word in zip(rows, self.words, strict=False):
            row[:-1] = [word if kind == "text" else value for kind, value in zip(self.kinds, row, strict=False)]
        for _ in range(gaps):
            rows.insert(self.rng.randrange(1, count), ["", *self.point()[1:], self.classes[0]])
        dataset = {"features": self.features} | ({"missing": "drop"} if gaps else {})
        if "text" in self.kinds:
            dataset["text"] = [name for name, kind in zip(self.features, self.kinds, strict=True) if kind == "text"]
        if count > 30 or gaps:
            return dataset | {"file": self.file("data", rows)}
        return dataset | {"columns": [*self.features, "kind"], "rows": rows}

    def points(self, count):
        points = [self.point() for _ in range(count)]
        return self.file("points", points) if count > 21 else points

    def ks(self):
        return self.rng.choice([3, 4, [1, 2, 6], "1..6"])

    def evaluate(self, method):
        evaluate, seed = {"method": method, "k": self.ks()}, {"seed": self.rng.randrange(100)}
        if method == "folds":
            return evaluate | {"folds": self.rng.randint(2, 4)} | self.rng.choice([{}, seed])
        if method == "holdout":
            return evaluate | {"test_size": self.rng.choice([0.2, 0.35, 3])} | seed
        if method == "test_file":
            return evaluate | {"file": self.file("test", self.rows(9))}
        return evaluate

    def metrics(self):
        return [metric for metric in METRICS if metric["metric"] != "cosine" or "text" not in self.kinds]

    def settings(self, chance):
        """Each setting, with this chance."""
        choices = [
            self.rng.choice(self.metrics()),
            {"scaling": self.rng.choice(SCALINGS)},
            {"weights": self.rng.choice(WEIGHTS)},
            {"vote_ties": self.rng.choice(VOTE_TIES)},
            {"k": self.ks()},
            {"test_points": self.points(self.rng.choice([1, 1, 2, 3, 9, 21, 25]))},
            {"evaluate": self.evaluate(self.rng.choice(METHODS))},
        ]
        return {key: value for choice in choices if self.rng.random() < chance for key, value in choice.items()}

    def experiment(self):
        dataset = self.dataset(self.rng.choice([12, 15, 40]), gaps=self.rng.choice([0, 0, 0, 2]))
        tasks = [{"title": "More"} | self.settings(0.35) for _ in range(self.rng.choice([0, 0, 1, 3]))]
        return {"dataset": dataset, "test_points": self.points(1), "k": 3, **self.settings(0.6), "tasks": tasks}


def test_shipped(shipped):
    check_listings(shipped)


@pytest.mark.parametrize("seed", SEEDS)
def test_generated(sandbox, seed):
    check_listings(sandbox.build(Author(sandbox, seed).experiment()))


@pytest.mark.parametrize("rows", [12, 35])
@pytest.mark.parametrize(
    "kinds",
    [["grid", "tenths"], ["offset tenths", "timestamps"], ["text", "text"], ["text", "tenths"], ["timestamps", "text"]],
    ids="+".join,
)
def test_every_setting_in_one_program(sandbox, kinds, rows):
    author = Author(sandbox, rows, kinds, AWKWARD)
    changes = author.metrics() + [{"evaluate": author.evaluate(method)} for method in METHODS]
    changes += [{"scaling": scaling, "weights": weights} for scaling in SCALINGS for weights in WEIGHTS]
    changes += [{"vote_ties": "lowest_label"}, {"test_points": author.points(25)}]
    tasks = [{"title": "More"} | change for change in changes]
    experiment = {"dataset": author.dataset(rows), "test_points": author.points(1), "k": [2, 5], "tasks": tasks}
    check_listings(sandbox.build(experiment))


@pytest.mark.parametrize("copies", [1, 2], ids=["in the program", "in a file"])
def test_every_awkward_name(sandbox, copies):
    names = [*AWKWARD, "a;-b"]
    rows = [[name, at, name] for at, name in enumerate(names * copies)]
    dataset = {"columns": ["word", "x", "kind"], "features": ["word", "x"], "rows": rows}
    points = [[name, 8] for name in names]
    tasks = [{"title": "More", "test_points": points[:8]}, {"title": "More", "test_points": points[8:]}]
    experiment = {"dataset": dataset, "test_points": points * copies, "k": [1, 16], "tasks": tasks}
    check_listings(sandbox.build(experiment | {"vote_ties": "lowest_label"}))
