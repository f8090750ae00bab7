"""The binary under test, a folder to run it in, and a browser."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)

REPOSITORY = Path(__file__).resolve().parents[2]
EXPERIMENTS = REPOSITORY / "experiments"
BINARY = Path(os.environ.get("KNNLAB", REPOSITORY / "target/debug/knnlab")).resolve()


class Sandbox:
    """An author's folder, whose experiment is lab.yaml."""

    def __init__(self, folder):
        self.folder = folder
        self.binary = BINARY

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def write_experiment(self, experiment):
        # JSON is YAML too.
        lines = [f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in experiment.items()]
        self.write("lab.yaml", "".join(lines))

    def run(self, *arguments):
        command = [self.binary, *arguments]
        return subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", timeout=300)

    def build(self, experiment=None):
        """The folder that was built."""
        if experiment:
            self.write_experiment(experiment)
        done = self.run("build", "lab.yaml")
        assert done.returncode == 0, done.stderr
        return self.folder / "reports/lab"

    def build_shipped(self, name):
        shutil.copytree(EXPERIMENTS / "data", self.folder / "data")
        shutil.copy(EXPERIMENTS / f"{name}.yaml", self.folder / "lab.yaml")
        return self.build()

    def results(self, experiment):
        return json.loads((self.build(experiment) / "results.json").read_text(encoding="utf-8"))


@pytest.fixture
def sandbox(tmp_path):
    assert BINARY.exists(), f"{BINARY} is missing: run `cargo build`, or set KNNLAB"
    return Sandbox(tmp_path)


@pytest.fixture(params=sorted(path.stem for path in EXPERIMENTS.glob("*.yaml")))
def shipped(request, sandbox):
    """Each shipped experiment, built."""
    return sandbox.build_shipped(request.param)


@pytest.fixture
def start_server(sandbox):
    """Starts `knnlab serve`, and returns its process, which knows its `address`."""
    servers = []

    def start(path, port=0):
        command = [sandbox.binary, "serve", path, "--port", str(port)]
        server = subprocess.Popen(command, cwd=sandbox.folder, stdout=subprocess.PIPE, encoding="utf-8")
        servers.append(server)
        server.address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        return server

    yield start
    for server in servers:
        server.kill()
        server.communicate()


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "these tests need `chromium` on PATH"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    page = browser.new_page()
    page.set_default_timeout(60_000)
    yield page
    page.close()
