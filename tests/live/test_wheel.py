"""The built package, away from the checkout. Only its dependencies come from this environment."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from benchmarks.servers import eventually
from tests.examples import RIGHT, answers_file, questions_file
from tests.live.product import CHECKOUT
from tests.live.visitor import Visitor


@pytest.mark.skipif(not os.environ.get("CI"), reason="building a wheel needs the network, so only CI does")
def test_the_wheel_serves_and_grades(product, tmp_path, neural):
    shutil.rmtree(product.home)  # So that its first start is the wheel's work too.
    pip, site = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"], tmp_path / "site"
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, CHECKOUT], check=True)
    subprocess.run([*pip, "install", "--no-deps", "--target", site, *tmp_path.glob("*.whl")], check=True)
    product.folder, product.environment["PYTHONPATH"] = tmp_path, str(site)

    (tmp_path / "q.json").write_bytes(questions_file())
    (tmp_path / "a.csv").write_bytes(answers_file({"a": RIGHT}))
    command = [site / "bin" / "grader", "grade", "q.json", "a.csv", "--format", "jsonl"]
    graded = json.loads(subprocess.check_output(command, cwd=tmp_path, env=product.environment))
    assert graded["mechanism"] == "calibrated"  # So the trained parameters are in the wheel.

    teacher = Visitor(product.url)
    teacher.sign_up(product.serve("--demo"))
    page = teacher.get("/").text
    assert "Sample quiz" in page
    assert "Abmelden" in teacher.session.get(product.url, headers={"Accept-Language": "de"}).text
    assets = re.findall(r'"(/static/[^"]+)"', page)
    assert "/static/grader.css" in assets
    assert [asset for asset in [*assets, "/static/review.js"] if not teacher.get(asset).ok] == []
    eventually(lambda: product.query("SELECT count(*) FROM grader_suggestion") != [(0,)])
