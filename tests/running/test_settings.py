import json
import os
import subprocess
import sys
from urllib.parse import quote, unquote, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import addresses
from tests.live.product import CHECKOUT

SHOW = """
import json
from grader import settings
from grader.celery import app
mail = [settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD, settings.EMAIL_HOST, settings.EMAIL_PORT]
print(json.dumps([mail, settings.DATABASES["default"]["PASSWORD"], app.connection().password]))
"""


def python(*arguments, **variables):
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "grader.settings"} | variables
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=environment, cwd=CHECKOUT, capture_output=True, text=True)


def test_passwords_are_taken_as_typed():
    password = "se/cr#e?t@[1]:%"
    done = python(
        "-c",
        SHOW,
        GRADER_SMTP_URL=f"smtp+tls://ann@school.example:{password}@mail.school.example:2525",
        DATABASE_URL=f"postgres://grader:{password}@127.0.0.1/grader?sslmode=require",
        CELERY_BROKER_URL=f"redis://:{password}@127.0.0.1:6379/0",
    )
    mail = ["ann@school.example", password, "mail.school.example", 2525]
    assert json.loads(done.stdout) == [mail, password, password]


@given(st.text("ab1/#?@:[] +&\\é", min_size=1), st.booleans())
def test_any_password_comes_through_escaped_or_not(password, is_escaped):
    with pytest.MonkeyPatch.context() as patch:
        typed = quote(password, safe="") if is_escaped else password
        patch.setenv("ADDRESS", f"smtps://ann:{typed}@mail.school.example:465")
        parts = urlsplit(addresses.from_environment("ADDRESS"))
    assert (unquote(parts.password), parts.hostname, parts.port) == (password, "mail.school.example", 465)


@pytest.mark.parametrize(
    "address",
    [
        "postgres://grader:secret@host:5432/name?application_name=ann@school",
        "postgres://host:5432/name?user=ann@school",
        "sqlite:////home/a:b@c/grader.sqlite3",
    ],
)
def test_an_at_sign_outside_the_login_is_left_alone(monkeypatch, address):
    monkeypatch.setenv("ADDRESS", address)
    assert addresses.from_environment("ADDRESS") == address


@pytest.mark.parametrize(
    ("variable", "address"),
    [
        ("GRADER_SMTP_URL", "smtp://ann:hunter/2"),
        ("GRADER_SMTP_URL", "ann:hunter2@mail.school.example"),
        ("DATABASE_URL", "postgres://grader:hunter/2"),
        ("CELERY_BROKER_URL", "redis://:hunter/2"),
    ],
)
def test_a_wrong_address_is_named_and_its_password_is_not(variable, address):
    done = python("-c", "import grader.wsgi", **{variable: address})  # As gunicorn does, with a traceback.
    assert f"{variable} must look like" in done.stderr
    assert "hunter" not in done.stderr
