"""docker-compose.yml, as Docker's own program reads it."""

import os
import re
import subprocess

import pytest
import yaml

from tests.live.product import CHECKOUT, Product
from tests.needs import require_program

OURS = ["setup", "web", "worker", "sweeper"]
REQUIRED = {"GRADER_URL": "https://school.example", "GRADER_SECRET_KEY": "key", "POSTGRES_PASSWORD": "a/b#c"}
# The image and the file set these for themselves.
FIXED = {"GRADER_HOME", "GRADER_CACHE", "DATABASE_URL", "CELERY_BROKER_URL", "GRADER_ALIVE_FILE"}


@pytest.fixture
def services_with(tmp_path):
    def read(variables):
        file = tmp_path / "variables"
        file.write_text("".join(f"{name}={value}\n" for name, value in variables.items()))
        command = [require_program("docker-compose"), "--env-file", file, "config"]
        printed = subprocess.check_output(command, cwd=CHECKOUT, env={"PATH": os.environ["PATH"]})
        return yaml.safe_load(printed)["services"]

    return read


def test_one_service_builds_the_image_and_none_pulls_it(services_with):
    services = services_with(REQUIRED)
    assert [name for name in services if "build" in services[name]] == ["setup"]
    assert {services[name]["image"] for name in OURS} == {"facet-grader"}
    assert [services[name]["pull_policy"] for name in OURS] == ["build", "never", "never", "never"]


def test_every_documented_setting_reaches_every_process(services_with):
    documented = re.findall(r"^\| `([A-Z_]+)` \|", (CHECKOUT / "docs/operating.md").read_text(), re.MULTILINE)
    given = {name: f"my-{name}" for name in documented if name not in FIXED}
    assert "HF_ENDPOINT" in given
    services = services_with(REQUIRED | given)
    for name in OURS:
        assert given.items() <= services[name]["environment"].items()


def test_the_settings_load_with_the_optional_variables_left_empty(services_with, tmp_path):
    product = Product(tmp_path, **services_with(REQUIRED)["web"]["environment"])
    assert product.run("django", "check").returncode == 0
