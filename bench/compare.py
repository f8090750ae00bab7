"""Times knnlab and its peers in turn, and prints the medians as Markdown tables.

usage: compare.py KNNLAB [PART OF A CASE'S NAME]...
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any
from urllib.request import urlopen

from tables import coarse, measured, pixels, words

HERE = Path(__file__).resolve().parent
KNNLAB, CHOSEN = str(Path(sys.argv[1]).resolve()), sys.argv[2:] or [""]
ROUNDS = 5
SKLEARN, ALL = ["scikit-learn"], ["faiss", "scikit-learn"]

# The name, the table, the experiment's settings, and the libraries to beat.
SWEEPS: list[tuple[str, tuple[Any, int, int], dict[str, Any], list[str]]] = [
    ("Sweep, 500,000 × 3", (measured, 500_000, 3), {}, ["pykdtree"]),
    ("Sweep, 30,000 × 16", (measured, 30_000, 16), {}, ALL),
    ("Sweep, 20,000 × 64", (measured, 20_000, 64), {}, ALL),
    ("Sweep, 10,000 × 784 pixels", (pixels, 10_000, 784), {}, ALL),
    ("784 measured features, 10,000 rows", (measured, 10_000, 784), {}, SKLEARN),
    ("Eight features, 100,000 rows", (measured, 100_000, 8), {}, SKLEARN),
    ("Manhattan, 15,000 × 20", (measured, 15_000, 20), {"metric": "manhattan"}, SKLEARN),
    ("Chebyshev, 15,000 × 20", (measured, 15_000, 20), {"metric": "chebyshev"}, SKLEARN),
    ("Minkowski p = 3, 4,000 × 20", (measured, 4_000, 20), {"metric": "minkowski", "p": 3}, SKLEARN),
    ("Minkowski p = 1.7, 4,000 × 20", (measured, 4_000, 20), {"metric": "minkowski", "p": 1.7}, SKLEARN),
    ("Cosine, 15,000 × 100", (measured, 15_000, 100), {"metric": "cosine"}, SKLEARN),
    ("Hamming on text, 15,000 × 12", (words, 15_000, 12), {"metric": "hamming"}, SKLEARN),
    ("Weights 1/d, 100,000 × 4", (measured, 100_000, 4), {"weights": "inverse"}, SKLEARN),
    ("Weights 1/d on a grid, 20,000 × 10", (coarse, 20_000, 10), {"weights": "inverse"}, SKLEARN),
    ("Z-score, 20,000 × 30", (measured, 20_000, 30), {"scaling": "zscore"}, SKLEARN),
    ("Z-score on a grid, 20,000 × 10", (coarse, 20_000, 10), {"scaling": "zscore"}, SKLEARN),
    ("Min-max on a grid, 20,000 × 10", (coarse, 20_000, 10), {"scaling": "minmax"}, SKLEARN),
    ("Z-score and cosine, 10,000 × 30", (measured, 10_000, 30), {"scaling": "zscore", "metric": "cosine"}, SKLEARN),
    ("Mostly duplicates, 100,000 × 3", (coarse, 100_000, 3), {}, SKLEARN),
    ("K = 1..500, 20,000 × 20", (measured, 20_000, 20), {"evaluate": {"k": "1..500"}}, SKLEARN),
    ("Z-score folds, 20,000 × 30", (measured, 20_000, 30), {"scaling": "zscore", "evaluate": {"folds": 10}}, SKLEARN),
    ("Holdout, 1,000,000 × 3", (measured, 1_000_000, 3), {"evaluate": {"test_size": 0.2, "seed": 1}}, SKLEARN),
    ("Test file, 15,000 × 200", (pixels, 15_000, 200), {"evaluate": {"file": "test.csv"}}, SKLEARN),
    ("Workbook, 30,000 × 6", (measured, 30_000, 6), {"dataset": {"file": "data.xlsx"}}, SKLEARN),
]  # fmt: skip


def is_chosen(name: str) -> bool:
    return any(part.lower() in name.lower() for part in CHOSEN)


def seconds(*command: str | Path) -> float:
    """A whole process. The folder `out` starts empty."""
    shutil.rmtree("out", ignore_errors=True)
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def build(experiment: str) -> float:
    return seconds(KNNLAB, "build", experiment, "--out", "out")


def show(name: str, own: list[float], peer: str, theirs: list[float]) -> None:
    ours, other = median(own), median(theirs)
    print(f"| {name} | {1000 * ours:,.0f} | {peer} | {1000 * other:,.0f} | {other / ours:.1f}× |", flush=True)


def lab(name: str, experiment: str, peer: str) -> None:
    own, theirs = [], []
    for _ in range(ROUNDS):
        own += [build(experiment) for _ in range(5)]
        theirs.append(seconds(sys.executable, HERE / "lab_peer.py", peer, "out"))
    show(name, own, f"{peer} script", theirs)


def sweep(name: str, shape: tuple[Any, int, int], settings: dict[str, Any], libraries: list[str]) -> None:
    keys = {"dataset": {"file": "data.csv"}, **settings, "evaluate": {"k": "1..25", **settings.get("evaluate", {})}}
    Path("sweep.json").write_text(json.dumps(keys))
    table = shape[0](*shape[1:])
    if "file" in keys["evaluate"]:
        table[::3].to_csv("test.csv", index=False)
        table = table.drop(table.index[::3])
    file = keys["dataset"]["file"]
    (table.to_excel if file.endswith(".xlsx") else table.to_csv)(file, index=False)

    own: list[float] = []
    theirs: dict[str, list[float]] = {library: [] for library in libraries}
    for _ in range(ROUNDS if name.startswith("Sweep") else 3):
        own.append(build("sweep.json"))
        score = json.loads(Path("out/sweep/results.json").read_text())["evaluation"]["scores"][-1]
        for library, times in theirs.items():
            taken, correct = subprocess.check_output(
                [sys.executable, HERE / "sweep_peer.py", library, "sweep.json"]
            ).split()
            # Both must have done the same job. Only their rules for ties differ.
            assert abs(int(correct) - score["correct"]) <= score["on_a_tie"] + score["total"] / 100, name
            times.append(float(taken))
    fastest = min(theirs, key=lambda library: median(theirs[library]))
    show(name, own, fastest, theirs[fastest])


def save_to_reload(experiment: Path) -> float:
    """From saving the experiment until the new page has been fetched, as the preview's script fetches it."""
    with subprocess.Popen([KNNLAB, "serve", experiment, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        address = server.stdout.readline().split()[2]
        version = urlopen(f"{address}.version").read().decode()
        time.sleep(0.1 + time.perf_counter() % 0.1)
        start = time.perf_counter()
        # Rewriting the file would let the preview catch it empty.
        with experiment.open("a") as file:
            file.write("\n")
        urlopen(f"{address}.version?{version}").read()
        urlopen(address).read()
        server.terminate()
        return time.perf_counter() - start


def main() -> None:
    shutil.copytree(HERE.parent / "experiments", ".", ignore=shutil.ignore_patterns("reports"), dirs_exist_ok=True)
    Path("data/roster.csv").write_text("id\n" + "".join(f"S{number}\n" for number in range(300)))
    # Without its tasks, the Iris lab is the one that the script does.
    Path("iris.yaml").write_text(Path("iris.yaml").read_text().split("tasks:")[0])

    print("| Work | knnlab, ms | Peer | Peer, ms | Ratio |\n|---|--:|---|--:|--:|")
    labs = [
        ("Fruit lab", "fruit.yaml", "fruit"),
        ("Iris lab", "iris.yaml", "iris"),
        ("300 students", "class.yaml", "fruit"),
    ]
    for name, experiment, peer in labs:
        if is_chosen(name):
            lab(name, experiment, peer)
    for case in SWEEPS:
        if is_chosen(case[0]):
            sweep(*case)

    commands: dict[str, Callable[[], float]] = {
        "`classify`, fruit": lambda: seconds(KNNLAB, "classify", "fruit.yaml"),
        "`check`, fruit": lambda: seconds(KNNLAB, "check", "fruit.yaml"),
        "`check`, 300 students": lambda: seconds(KNNLAB, "check", "class.yaml"),
        "`grade`, 300 students": lambda: seconds(KNNLAB, "grade", "class.yaml", "reports/class/class/key.csv"),
        "`serve`, fruit, from save to new page": lambda: save_to_reload(Path("fruit.yaml")),
    }
    seconds(KNNLAB, "build", "fruit.yaml", "class.yaml")
    print("\n| Command | ms |\n|---|--:|")
    for name in filter(is_chosen, commands):
        print(f"| {name} | {1000 * median(commands[name]() for _ in range(3 * ROUNDS)):.0f} |", flush=True)


# The faiss wheel's OpenBLAS does not know new processors, and would fall back on a slow kernel.
os.environ.pop("OPENBLAS_L2_SIZE", None)
processor = Path("/proc/cpuinfo").read_text() if sys.platform == "linux" else ""
if "avx2" in processor:
    os.environ["OPENBLAS_CORETYPE"] = "SkylakeX" if "avx512f" in processor else "Haswell"
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    main()
