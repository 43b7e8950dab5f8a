import os
import signal
import socket
import sys

import psutil
import pytest
import requests

from benchmarks.servers import eventually
from tests.live.product import CHECKOUT, Product
from tests.live.visitor import Visitor

BACKUP = CHECKOUT / "tests/live/backups/0.1.0.zip"


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_process_outlives_serve(product, stop):
    product.serve()
    children = product.supervisor.children(recursive=True)
    assert len(children) == 3
    for child in children:
        assert os.getpgid(child.pid) != os.getpgid(product.supervisor.pid)  # So Ctrl+C does not reach it.
        if sys.platform == "linux":  # On Windows, reading a pipe there can hang an import.
            assert os.path.realpath(f"/proc/{child.pid}/fd/0") == os.devnull
    product.supervisor.send_signal(getattr(signal, stop))
    assert product.supervisor.wait() == (-signal.SIGKILL if stop == "SIGKILL" else 0)
    eventually(lambda: all(map(has_ended, children)))
    assert "Traceback" not in product.log.read_text()


def test_a_busy_port_and_a_second_start_are_explained(product):
    with socket.create_server(("127.0.0.1", product.port)):
        assert f"Port {product.port} cannot be used" in product.run("serve", "--port", product.port).stderr
    product.serve()
    second = product.run("serve", "--port", product.port)
    assert second.returncode == 1
    assert "already running" in second.stderr


def test_a_second_start_keeps_the_account_and_a_link_lets_its_admin_back_in(product):
    Visitor(product.url).sign_up(product.serve())
    product.supervisor.terminate()
    product.supervisor.wait()
    assert product.serve() == f"{product.url}/"
    link = product.run("link", "SAMPLE").stdout.strip()
    assert link.startswith(f"{product.url}/welcome/")
    assert "Your username is" in requests.get(link).text


@pytest.mark.parametrize("server", ["web", "gunicorn"])
def test_restore_refuses_while_a_web_server_runs_and_not_once_it_is_killed(product, server):
    assert product.run("restore", BACKUP).returncode == 0
    web = product.start_web(server)
    assert requests.get(f"{product.url}/healthz").status_code == 503
    assert "ERROR" not in product.log.read_text()  # Having no worker is its answer, not a fault in it.
    refused = product.run("restore", BACKUP, "--replace")
    assert (refused.returncode, "is running with this data (web)" in refused.stderr) == (1, True)
    assert not (product.home / "backups").exists()
    members = [web, *web.children()]
    product.kill(web)
    eventually(lambda: all(map(has_ended, members)))
    assert product.run("restore", BACKUP, "--replace").returncode == 0


def test_restore_refuses_under_a_web_server_that_shares_only_the_database(product, postgres, tmp_path):
    product.environment["DATABASE_URL"] = postgres.new_database()
    product.run("django", "migrate")
    product.start_web("web")
    elsewhere = Product(tmp_path / "elsewhere", DATABASE_URL=product.environment["DATABASE_URL"])
    assert "is running with this data (on 127.0.0.1)" in elsewhere.run("restore", BACKUP).stderr
