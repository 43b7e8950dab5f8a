"""The pages, files and names that the manual points to exist."""

import re
from functools import cache

import pytest

from tests.docs.manual import CHECKOUT, PAGES, code_spans, prose, text

SOURCE_FOLDERS = ("grader", "templates", "static", "tests", "benchmarks", "training", ".ci")
# In the data folder or a corpus, and not in the repository.
OTHER_FOLDERS = {"backups/", "facets/", "saf/", "semeval2013/"}
PATH = re.compile(r"[\w.][\w./-]*(/|\.(py|md|html|js|toml|txt|yml|conf))|(grader|tests|\.ci)/[\w./-]+")


@cache
def sources():
    paths = [path for path in CHECKOUT.iterdir() if path.suffix in (".py", ".toml", ".yml")]
    for folder in SOURCE_FOLDERS:
        for path in (CHECKOUT / folder).rglob("*"):
            if path.suffix in (".py", ".html", ".js"):
                paths.append(path)
    return {path: path.read_text(encoding="utf-8") for path in paths}


def anchors(path):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(text(path)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def find(path):
    """The manual gives a path from the top of the repository, or from `grader/`."""
    for folder in (CHECKOUT, CHECKOUT / "grader"):
        if (folder / path).exists():
            return folder / path
    return None


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_files_and_headings(page):
    dead = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(text(page))):
        file, _, anchor = link.partition("#")
        target = (CHECKOUT / page).parent / file if file else CHECKOUT / page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            dead.append(link)
    assert dead == []


def test_the_readme_lists_every_page():
    assert [page for page in PAGES if f"]({page})" not in text("README.md")] == ["README.md"]


@pytest.mark.parametrize("page", PAGES)
def test_paths_exist(page):
    paths = {span for span in code_spans(text(page)) if PATH.fullmatch(span)}
    assert [path for path in paths - OTHER_FOLDERS if not find(path)] == []


def test_the_code_points_only_to_docs_that_exist():
    dead = []
    for path, source in sources().items():
        for page in re.findall(r"(?<![\w/])docs/[\w/-]+\.\w+", source):
            if not (CHECKOUT / page).exists():
                dead.append((path.name, page))
    assert dead == []


def test_what_the_architecture_places_in_a_file_is_defined_there():
    placed = re.findall(r"`([\w.]+)`\s+in\s+`([\w/]+\.py)`", text("docs/architecture.md"))
    assert placed
    for name, path in placed:
        for part in name.split("."):
            assert re.search(rf"\b(def|class) {part}\b", sources()[find(path)]), f"{name} in {path}"


def test_the_other_names_in_the_architecture_are_in_the_code():
    words = set()
    for path, source in sources().items():
        if "migrations" not in path.parts:  # They keep the names of the past.
            words.update(re.findall(r"\w+", source))
    spans = code_spans(text("docs/architecture.md"))
    assert [span for span in spans if span.isidentifier() and span not in words] == []


@pytest.mark.parametrize("page", PAGES)
def test_settings_are_read_by_the_code(page):
    code = "".join(sources().values())
    assert [name for name in re.findall(r"GRADER_\w+", text(page)) if f'"{name}"' not in code] == []
