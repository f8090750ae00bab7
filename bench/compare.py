"""Times knnlab and its peers in turn, and prints the medians as the tables of docs/speed.md."""

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from urllib.request import urlopen

import jobs
from jobs import EXPERIMENT, Job

HERE = Path(__file__).resolve().parent
ROUNDS = 3
# Runs of a command that takes milliseconds, in each round.
REPEATS = 7
# A job that takes fewer CPU seconds is fast enough, whatever its peer takes.
INSTANT = 0.25


@dataclass
class Time:
    wall: float
    cpu: float


def run(*command: str | Path) -> Time:
    """A whole process. The folder `out` starts empty."""
    shutil.rmtree("out", ignore_errors=True)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    wall = time.perf_counter() - start
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Time(wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def build(experiment: str) -> Time:
    Path(experiment).with_suffix(".lock").unlink(missing_ok=True)
    return run(options.knnlab, "build", experiment, "--out", "out")


def run_peer(peer: str, job: Job) -> Time:
    """On the job that was built last."""
    python = [sys.executable, str(HERE / "peer.py"), peer, EXPERIMENT]
    output = subprocess.check_output([options.kiddo, "data.csv"] if peer == "kiddo" else python)
    wall, cpu, correct = map(float, output.split())

    # Both must have done the same job. Only their rules for ties differ.
    if job in jobs.SWEEPS + jobs.SETTINGS:
        score = json.loads(Path("out/job/results.json").read_text())["evaluation"]["scores"][-1]
        assert abs(correct - score["correct"]) <= score["on_a_tie"] + score["total"] / 100, job.name
    return Time(wall, cpu)


def heading(title: str, unit: str) -> None:
    print(f"\n## {title}\n\n| Work | knnlab, {unit} | Peer | Peer, {unit} | Ratio |\n|---|--:|---|--:|--:|")


def show(name: str, own: list[float], peer: str | None, theirs: list[float]) -> None:
    ours = median(own)
    against = f"{peer} | {1000 * median(theirs):,.0f} | {median(theirs) / ours:.1f}×" if theirs else "| |"
    print(f"| {name} | {1000 * ours:,.0f} | {against} |", flush=True)


def compare(chosen: list[Job], seconds: Callable[[Time], float]) -> None:
    for job in chosen:
        job.write()
        own, theirs = [], []
        for _ in range(ROUNDS):
            own.append(seconds(build(EXPERIMENT)))
            if job.peer:
                theirs.append(seconds(run_peer(job.peer, job)))
        show(job.name, own, job.peer, theirs)


def labs() -> None:
    heading("Labs", "ms")
    for name, experiment, peer in [
        ("Fruit lab", "fruit.yaml", "fruit"),
        ("Iris lab", "iris.yaml", "iris"),
        ("300 students", "class.yaml", "fruit"),
    ]:
        own, theirs = [], []
        for _ in range(ROUNDS):
            own += [build(experiment).wall for _ in range(REPEATS)]
            theirs.append(run(sys.executable, HERE / "lab_peer.py", peer, "out").wall)
        show(name, own, f"{peer} script", theirs)


def sweeps() -> None:
    heading("K sweeps", "ms")
    compare(jobs.SWEEPS, lambda taken: taken.wall)


def floor() -> None:
    heading("Ties, text and many points", "CPU ms")
    compare(jobs.FLOOR, lambda taken: taken.cpu)


def settings() -> None:
    heading("Other settings", "ms")
    compare(jobs.SETTINGS, lambda taken: taken.wall)


def random() -> None:
    """The jobs that are not instant, the worst ratio first."""
    slow = []
    for seed in range(options.seed, options.seed + options.count):
        job = jobs.random_job(seed, options.growth)
        job.write()
        try:
            own = build(EXPERIMENT).cpu
        except subprocess.CalledProcessError as refusal:
            print(f"{job.name}: {refusal.stderr.splitlines()[:1]}", file=sys.stderr)
            continue
        if own > INSTANT:
            slow.append((job, [own], [run_peer(job.peer, job).cpu] if job.peer else []))

    heading(f"Of {options.count} random jobs, those over {INSTANT} s", "CPU ms")
    for job, ours, theirs in sorted(slow, key=lambda entry: sum(entry[2]) / sum(entry[1])):
        show(job.name, ours, job.peer, theirs)


def save_to_reload(experiment: Path) -> float:
    """From saving the experiment until the new page has been fetched, as the preview's script fetches it."""
    command = [options.knnlab, "serve", experiment, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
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


def commands() -> None:
    def knnlab(*arguments: str) -> Callable[[], float]:
        return lambda: run(options.knnlab, *arguments).wall

    timed: dict[str, Callable[[], float]] = {
        "`classify`, fruit": knnlab("classify", "fruit.yaml"),
        "`check`, fruit": knnlab("check", "fruit.yaml"),
        "`check`, 300 students": knnlab("check", "class.yaml"),
        "`grade`, 300 students": knnlab("grade", "class.yaml", "reports/class/class/key.csv"),
        "`serve`, fruit, from save to new page": lambda: save_to_reload(Path("fruit.yaml")),
    }
    run(options.knnlab, "build", "fruit.yaml", "class.yaml")
    print("\n## Other commands\n\n| Command | ms |\n|---|--:|")
    for name, seconds in timed.items():
        print(f"| {name} | {1000 * median(seconds() for _ in range(REPEATS)):.0f} |", flush=True)


def copy_labs() -> None:
    unbuilt = shutil.ignore_patterns("reports", "*.lock")
    shutil.copytree(HERE.parent / "experiments", ".", ignore=unbuilt, dirs_exist_ok=True)
    jobs.write_roster(Path("data/roster.csv"), 300)
    # The Iris lab that the script does: ten folds, and no tasks.
    opening = Path("iris.yaml").read_text().split("evaluate:")[0]
    Path("iris.yaml").write_text(opening + "evaluate: {folds: 10, k: 1..25}\n")


TABLES = {table.__name__: table for table in [labs, sweeps, floor, commands, settings, random]}

parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"of {', '.join(TABLES)}; by default the first four")
parser.add_argument("--seed", type=int, default=0, help="of the first random job")
parser.add_argument("--count", type=int, default=100, help="of random jobs")
parser.add_argument("--growth", type=int, default=1, help="multiplies the rows of random jobs")
parser.add_argument("--knnlab", type=os.path.abspath, default="target/release/knnlab")
parser.add_argument("--kiddo", type=os.path.abspath, default="target/kiddo/release/kiddo-peer")
options = parser.parse_args()
if unknown := set(options.tables) - set(TABLES):
    parser.error(f"there is no table {unknown.pop()}")

# The faiss wheel's OpenBLAS does not know new processors, and would fall back on a slow kernel.
os.environ.pop("OPENBLAS_L2_SIZE", None)
processor = Path("/proc/cpuinfo").read_text() if sys.platform == "linux" else ""
if "avx2" in processor:
    os.environ["OPENBLAS_CORETYPE"] = "SkylakeX" if "avx512f" in processor else "Haswell"

with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    copy_labs()
    for table in options.tables or list(TABLES)[:4]:
        TABLES[table]()
