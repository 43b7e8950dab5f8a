import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.servers import Postgres, find
from tests.live.product import Product
from tests.needs import require_program


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrating takes seconds, so it is done once."""
    product = Product(tmp_path_factory.mktemp("empty"))
    done = product.run("django", "migrate")
    assert done.returncode == 0, done.stderr
    return product.home / "grader.sqlite3"


@pytest.fixture
def product(tmp_path, empty_database):
    """It has its tables and no data. For one that has never been started, make a `Product`."""
    product = Product(tmp_path)
    product.home.mkdir(mode=0o700)
    shutil.copy(empty_database, product.home)
    yield product
    product.stop()


@pytest.fixture(scope="session")
def postgres():
    require_program("initdb")
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture(scope="module")
def chromium():
    """Not for the whole session, since Django refuses its database while Playwright's event loop runs."""
    program = find("chromium-headless-shell") or require_program("chromium")  # The shell is much lighter.
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=quiet)
        yield browser
        browser.close()


@pytest.fixture
def tab(chromium):
    """With cookies and storage of its own. Fails the test if a page logs an error, or asks another host."""
    page, problems = chromium.new_page(), []
    page.set_default_timeout(90_000)
    expect.set_options(timeout=90_000)
    page.on("dialog", lambda dialog: dialog.accept())
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
    page.on("request", lambda asked: "//127.0.0.1:" in asked.url or problems.append(asked.url))
    yield page
    for context in chromium.contexts:
        context.close()
    assert not problems
