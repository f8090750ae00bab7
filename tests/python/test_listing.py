"""Each document's Python program prints exactly its Output section, but for the lines that a note names."""

import contextlib
import csv
import io
import json
import os
import random
import re
import subprocess
import sys
import warnings

import pytest
from sklearn import datasets, preprocessing

# Set LISTING_SEEDS to try more.
SEEDS = range(int(os.environ.get("LISTING_SEEDS", 60)))

METRICS = [{"metric": name} for name in ["euclidean", "manhattan", "chebyshev", "hamming", "cosine"]]
METRICS += [{"metric": "minkowski", "p": p} for p in [3, 1.5]]
SCALINGS = ["none", "minmax", "zscore"]
WEIGHTS = ["uniform", "inverse", "inverse_square"]
VOTE_TIES = ["nearest", "lowest_label"]
ERRORS = ["rmse", "mae", "r2"]
LIBRARIES = ["numpy", "scikit-learn"]
METHODS = ["leave_one_out", "folds", "holdout", "test_file", "test_rows"]
SCORES = ["accuracy", "balanced_accuracy", "precision", "recall", "f1"]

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
    "thirds": lambda rng: rng.randint(0, 6) / 3,
    "constant": lambda rng: 0.1,
}


def fenced(markdown, language):
    [block] = re.findall(rf"^```{language}\n(.*?)^```$", markdown, re.DOTALL | re.MULTILINE)
    return block


def run(program):
    """In this process, since starting Python and importing scikit-learn take longer than most programs."""
    printed = io.StringIO()
    with contextlib.chdir(program.parent), contextlib.redirect_stdout(printed), warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.filterwarnings(
            "ignore", "The (least populated class|number of unique classes)|A single label|y_pred contains"
        )
        warnings.filterwarnings("ignore", r"R\^2 score is not|.* in scalar divide|One or more")
        exec(compile(program.read_text(encoding="utf-8"), program, "exec"), {})
    return printed.getvalue()


def notes(markdown):
    """The bullets under the Output, as the title of a run and what is said of it."""
    section = markdown.split("```text\n")[1].split("\n```\n")[1].split("\n## ")[0]
    return re.findall(r"^- (.+?): (.+)$", section, re.MULTILINE)


def named_ks(note):
    listed = re.search(r"K = ([^a-zA-Z]|and|to)+", note).group()
    ks = {int(k) for k in re.findall(r"\d+", listed)}
    for first, last in re.findall(r"(\d+)(?: to |–|\.\.)(\d+)", listed):
        ks.update(range(int(first), int(last)))
    return ks


def is_excused(line, note):
    k = re.match(r"K = (\d+):", line)
    is_score = bool(re.match(r"K = \d+: (accuracy|balanced accuracy|precision|recall|F1|RMSE|MAE|R2) ", line))
    if "lists of nearest rows" in note:
        return line.startswith("  ")
    if "an average" in note:
        return " avg " in line
    if k:
        return "K = " in note and int(k[1]) in named_ks(note) and is_score == ("the scores" in note)
    return ("the results" in note or "the lines after it" in note) and not line.startswith("Point ")


def sure_lines(output, said):
    """The lines that no note names. A program with one run prints no title."""
    runs = re.split(r"(?:^|\n\n)(Worked example|Evaluation|Task \d+)\n", output)
    titled = list(zip(runs[1::2], runs[2::2], strict=True)) or [(None, output)]
    return [
        line
        for title, text in titled
        for line in text.splitlines()
        if not any(is_excused(line, note) for name, note in said if title in (name, None))
    ]


def check_listings(built):
    """Returns the report's notes."""
    said = {}
    for document in [built / "report.md", built / "handout/handout.md"]:
        markdown = document.read_text(encoding="utf-8")
        program = document.with_name("program.py")
        assert program.read_text(encoding="utf-8") == fenced(markdown, "python")

        printed, shown = run(program), fenced(markdown, "text")
        said[document.stem] = notes(markdown)
        if said[document.stem]:
            assert sure_lines(printed, said[document.stem]) == sure_lines(shown, said[document.stem]), document
        else:
            assert printed == shown, document

    results = json.loads((built / "results.json").read_text(encoding="utf-8"))
    assert results["output_may_differ"] == bool(said["report"])
    return said["report"]


def lines_of_code(built):
    lines = (built / "program.py").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.strip() and not line.strip().startswith("#")]


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


class Author:
    """Makes up a valid experiment. `kinds` has a key of NUMBERS, or "text", for each feature.

    With a key of NUMBERS as `target`, it is a regression.
    """

    def __init__(self, sandbox, seed, library, kinds=None, names=None, target=None):
        self.sandbox, self.rng = sandbox, random.Random(seed)
        self.library, self.target = library, target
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
        labels = (
            [NUMBERS[self.target](self.rng) for _ in range(count)] if self.target else (self.classes * count)[:count]
        )
        return [[*self.point(), label] for label in self.rng.sample(labels, count)]

    def file(self, stem, rows, columns):
        name = f"{stem}{self.rng.randrange(10**6)}.csv"
        self.sandbox.write(name, as_csv([columns, *rows]))
        return name

    def dataset(self, count, gaps=0):
        rows = self.rows(count)
        # A word that the data lack would be refused in a test point as a slip.
        for row, word in zip(rows, self.words, strict=False):
            row[:-1] = [word if kind == "text" else value for kind, value in zip(self.kinds, row, strict=False)]
        for _ in range(gaps):
            rows.insert(self.rng.randrange(1, count), ["", *self.point()[1:], rows[0][-1]])

        # The last quarter of the rows is late, and every fifth is odd.
        parts = ["late" if 4 * at >= 3 * len(rows) else "usual" if at % 5 else "odd" for at in range(len(rows))]
        rows = [[part, *row] for part, row in zip(parts, rows, strict=True)]
        columns = ["part", *self.features, "kind"]

        dataset = {"features": self.features} | ({"missing": "drop"} if gaps else {})
        if self.target:
            dataset["target"] = "kind"
        if "text" in self.kinds:
            dataset["text"] = [name for name, kind in zip(self.features, self.kinds, strict=True) if kind == "text"]
        if count > 30 or gaps:
            return dataset | {"file": self.file("data", rows, columns)}
        return dataset | {"columns": columns, "rows": rows}

    def points(self, count):
        points = [self.point() for _ in range(count)]
        return self.file("points", points, self.features) if count > 21 else points

    def ks(self):
        return self.rng.choice([3, 4, [1, 2, 6], "1..6"])

    def split(self, method):
        seed = {"seed": self.rng.randrange(100)}
        if method == "folds":
            return {"folds": self.rng.randint(2, 4)} | self.rng.choice([{}, seed])
        if method == "leave_one_out":
            return {}

        tune = self.rng.choice([{}, {"tune": {"folds": 2}, "k": "1..3"}, {"tune": {"folds": 3} | seed, "k": [1, 4]}])
        if method == "holdout":
            stratify = {} if self.target else {"stratify": self.rng.random() < 0.5}
            return {"test_size": self.rng.choice([0.2, 0.35, 3])} | seed | stratify | tune
        if method == "test_rows":
            return {"test_rows": {"part": self.rng.choice(["late", "odd"])}} | tune
        return {"file": self.file("test", self.rows(9), [*self.features, "kind"])} | tune

    def evaluate(self, method):
        score = {"score": self.rng.choice(ERRORS if self.target else SCORES)}
        if score["score"] in ["precision", "recall", "f1"] and self.rng.random() < 0.5:
            score["positive"] = self.rng.choice(self.classes)
        return {"method": method, "k": self.ks()} | self.split(method) | self.rng.choice([{}, score])

    def metrics(self):
        return [metric for metric in METRICS if metric["metric"] != "cosine" or "text" not in self.kinds]

    def settings(self, chance):
        """Each setting, with this chance."""
        choices = [
            self.rng.choice(self.metrics()),
            {"scaling": self.rng.choice(SCALINGS)},
            {"weights": self.rng.choice(WEIGHTS)},
            {"vote_ties": self.rng.choice(VOTE_TIES)} if self.library == "numpy" and not self.target else {},
            {"distance_ties": self.rng.choice(["row_order", "all"])} if self.library == "numpy" else {},
            {"k": self.ks()},
            {"test_points": self.points(self.rng.choice([1, 1, 2, 3, 9, 21, 25, 61]))},
            {"evaluate": self.evaluate(self.rng.choice(METHODS))},
        ]
        return {key: value for choice in choices if self.rng.random() < chance for key, value in choice.items()}

    def experiment(self):
        dataset = self.dataset(self.rng.choice([15, 20, 40, 70]), gaps=self.rng.choice([0, 0, 0, 2]))
        tasks = [{"title": "More"} | self.settings(0.35) for _ in range(self.rng.choice([0, 0, 1, 3]))]
        example = {"test_points": self.points(1), "k": 3} | self.settings(0.6)
        return {"program": self.library, "dataset": dataset, **example, "tasks": tasks}


each_library = pytest.mark.parametrize("library", LIBRARIES)


def test_shipped(shipped):
    assert check_listings(shipped) == []


@each_library
@pytest.mark.parametrize("seed", SEEDS)
def test_generated(sandbox, seed, library):
    check_listings(sandbox.build(Author(sandbox, seed, library).experiment()))


@each_library
@pytest.mark.parametrize("seed", SEEDS)
def test_generated_regression(sandbox, seed, library):
    target = ["grid", "tenths", "measured", "incomes", "tiny", "offset tenths"][seed % 6]
    check_listings(sandbox.build(Author(sandbox, seed, library, target=target).experiment()))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("kinds", [["grid", "grid"], ["tenths"] * 3, ["measured"] * 4, ["text", "grid"]], ids="+".join)
def test_ordinary_data_need_no_note_under_numpy(sandbox, kinds, seed):
    author = Author(sandbox, seed, "numpy", kinds)
    settings = {"metric": ["euclidean", "manhattan"][seed % 2], "scaling": SCALINGS[seed % 3], "k": 3}
    lab = {"dataset": author.dataset(80), "test_points": author.points(1), "evaluate": {"k": "1..15"}}
    assert check_listings(sandbox.build(lab | settings)) == []


@pytest.mark.parametrize("seed", range(6))
def test_an_ordinary_regression_needs_no_note_under_numpy(sandbox, seed):
    author = Author(sandbox, seed, "numpy", ["measured", "grid"], target=["measured", "incomes"][seed % 2])
    lab = {"dataset": author.dataset(80), "weights": WEIGHTS[seed % 3], "evaluate": author.evaluate(METHODS[seed % 5])}
    assert check_listings(sandbox.build(lab)) == []


def saved_after(scaler, columns):
    iris = datasets.load_iris()
    rows = scaler.fit_transform(iris.data[:, :columns]).tolist()
    return [[*row, f"c{label}"] for row, label in zip(rows, iris.target, strict=True)]


def ages_and_salaries():
    rng = random.Random(1)
    return [[rng.randint(18, 60), 1000 * rng.randint(15, 150), rng.choice("ab")] for _ in range(300)]


@pytest.mark.parametrize(
    ("rows", "metric"),
    [
        (saved_after(preprocessing.MinMaxScaler(), 4), "euclidean"),
        (saved_after(preprocessing.StandardScaler(), 2), "euclidean"),
        (ages_and_salaries(), "cosine"),
    ],
    ids=["minmax", "zscore", "cosine"],
)
def test_gaps_too_fine_for_floats(sandbox, rows, metric):
    sandbox.write("data.csv", as_csv([[f"column{at}" for at in range(len(rows[0]))], *rows]))
    check_listings(sandbox.build({"dataset": {"file": "data.csv"}, "metric": metric, "evaluate": {"k": "1..25"}}))


@each_library
def test_many_classes(sandbox, library):
    author = Author(sandbox, 1, library, ["measured"] * 2)
    author.classes = [str(number) for number in range(36)]
    evaluate = {"method": "holdout", "test_size": 0.5, "seed": 1, "k": 1}
    check_listings(sandbox.build({"program": library, "dataset": author.dataset(200), "evaluate": evaluate}))


@each_library
def test_windows_console(sandbox, library):
    dataset = {"columns": ["x", "kind"], "rows": [[1, "Яблоко"], [5, "🍎"]]}
    built = sandbox.build({"program": library, "dataset": dataset, "test_points": [[2]], "k": 1})

    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([sys.executable, "program.py"], cwd=built, env=environment, capture_output=True, check=True)
    assert done.stdout.decode().splitlines()[-1] == "K = 1: Яблоко"


def test_a_small_numpy_program_is_short_and_plain(sandbox):
    rows = [[150, 7, "a"], [170, 7.5, "a"], [140, 6.8, "a"], [130, 6.5, "b"], [120, 6.2, "b"], [110, 6, "b"]]
    lab = {"dataset": {"columns": ["x", "y", "kind"], "rows": rows}, "test_points": [[135, 6.7]], "k": 3}
    built = sandbox.build(lab)

    assert len(lines_of_code(built)) <= 25
    assert "round" not in "".join(lines_of_code(built))
    assert "5.000999900019995 " in run(built / "program.py")


def test_a_scaled_holdout_in_scikit_learn_is_short(sandbox):
    dataset = Author(sandbox, 1, "scikit-learn", ["measured"] * 4, NAMES[0]).dataset(150)
    evaluate = {"method": "holdout", "test_size": 0.2, "seed": 42, "k": "1..9"}
    built = sandbox.build({"program": "scikit-learn", "dataset": dataset, "scaling": "zscore", "evaluate": evaluate})

    assert len(lines_of_code(built)) <= 30
    assert check_listings(built) == []


@each_library
@pytest.mark.parametrize("rows", [15, 35])
@pytest.mark.parametrize(
    "kinds",
    [["grid", "tenths"], ["offset tenths", "timestamps"], ["text", "text"], ["text", "tenths"], ["timestamps", "text"]],
    ids="+".join,
)
def test_every_setting_in_one_program(sandbox, kinds, rows, library):
    author = Author(sandbox, rows, library, kinds, AWKWARD)
    changes = author.metrics() + [{"evaluate": author.evaluate(method)} for method in METHODS]
    changes += [{"scaling": scaling, "weights": weights} for scaling in SCALINGS for weights in WEIGHTS]
    changes += [{"vote_ties": "lowest_label"}, {"test_points": author.points(25)}]
    tasks = [{"title": "More"} | change for change in changes]
    experiment = {"dataset": author.dataset(rows), "test_points": author.points(1), "k": [2, 5], "tasks": tasks}
    check_listings(sandbox.build(experiment | {"program": library}))


@each_library
@pytest.mark.parametrize("copies", [1, 2], ids=["in the program", "in a file"])
def test_every_awkward_name(sandbox, copies, library):
    names = [*AWKWARD, "a;-b"]
    rows = [[name, at, name] for at, name in enumerate(names * copies)]
    dataset = {"columns": ["word", "x", "kind"], "features": ["word", "x"], "rows": rows}
    points = [[name, 8] for name in names]
    tasks = [{"title": "More", "test_points": points[:8]}, {"title": "More", "test_points": points[8:]}]
    experiment = {"dataset": dataset, "test_points": points * copies, "k": [1, 16], "tasks": tasks}
    check_listings(sandbox.build(experiment | {"vote_ties": "lowest_label", "program": library}))
