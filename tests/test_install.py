"""Installed away from the checkout, sqlmine does its main job. Run with `pytest -m install`; needs PyPI."""

import csv
import io
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

pytestmark = pytest.mark.install

ROOT = Path(__file__).parent.parent
MINE = ["mine", "data/order_lines.csv", "--basket", "order_id", "--item", "product", "--min-support", "0.01"]
PYTHON_JOB = """
import sqlmine

with sqlmine.connect("shop.duckdb") as db:
    model = db.mine("data/order_lines.csv", basket="order_id", item="product", min_support=0.01)
    print(sqlmine.__file__, len(model.rules()), sqlmine.generate(50, shop=True).order_id.nunique(), sep="\\n")
"""


def run(*command, folder):
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_"))
    }
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    """A repository of the work tree as it is now, without what git ignores, such as old builds."""
    clone = tmp_path / "clone"
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", folder=ROOT).split(
        "\0"
    )
    for name in names:
        if (ROOT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    run("git", "init", folder=clone)
    run("git", "add", ".", folder=clone)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    run("git", *author, "commit", "-m", "The work tree", folder=clone)
    return clone


def wheel(clone):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", clone.parent, ".", folder=clone)
    [built] = clone.parent.glob("*.whl")
    return built


def git_url(clone):
    return f"git+{clone.as_uri()}"


def package_files(*folders):
    """The names of the files in these folders, each as often as it occurs."""
    files = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    return Counter(path.name for path in files if path.suffix != ".pyc")


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_copy_mines_the_sample(tmp_path, clone, package):
    venv, work = tmp_path / "venv", tmp_path / "work"
    shutil.copytree(clone / "data", work / "data")
    sources = package_files(clone / "sqlmine", clone / "sql")
    run(sys.executable, "-m", "venv", venv, folder=work)
    run(venv / "bin/pip", "install", "--no-compile", package(clone), folder=work)
    shutil.rmtree(clone)

    location, count, orders = run(venv / "bin/python", "-c", PYTHON_JOB, folder=work).splitlines()
    site = Path(location).parent.parent
    assert site.is_relative_to(venv)
    assert sources - package_files(site / "sqlmine", site / "sqlmine_sql") == {}, (
        "pyproject.toml leaves these out"
    )
    assert orders == "50"

    assert "confidence" in run(venv / "bin/sqlmine", *MINE, folder=work)
    rules = list(
        csv.DictReader(io.StringIO(run(venv / "bin/sqlmine", *MINE, "--format", "csv", folder=work)))
    )
    assert len(rules) == int(count)
    assert any("pasta" in rule["antecedent"] and "basil" in rule["consequent"] for rule in rules)
