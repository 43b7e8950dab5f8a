"""The multilingual model's download, from a hub on loopback. A tiny model takes the real one's place."""

import hashlib
import shutil
import threading
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db.models import F
from django.utils import timezone
from huggingface_hub import constants, file_download

from grader.models import Assignment, Course, Download, Job, Question, Rubric, State, Status, Suggestion
from grader.resources import folders
from grader.resources.nli_model import MULTILINGUAL_MODEL, NliModel
from grader.services.downloads import fetching
from grader.services.downloads.catalogue import MODELS, MULTILINGUAL
from grader.services.queue import sweeping
from tests.app.forms import Form, text_of
from tests.examples import DOUBTFUL, RIGHT
from tests.file_server import DATA, serving

HIELO = {"id": "hielo", "text": "¿Por qué flota el hielo?", "references": ["Es menos denso que el agua."]}
ANSWERS = {"a": "Es menos denso que el agua.", "b": "Porque tiene frío."}
UNDER_WAY = "Downloading the model that reads other languages"
MISSING = "marks that need it are guesses"


@pytest.fixture(autouse=True)
def hub(engine, work, tmp_path, monkeypatch):
    """The engine asks for the model as it would when calibrated, and still grades by Majority."""
    digest = hashlib.sha256(DATA).hexdigest()
    tiny = replace(MULTILINGUAL_MODEL, revision="tiny", tokenizer_sha256=digest, weights_sha256=digest)
    monkeypatch.setitem(MODELS, MULTILINGUAL, replace(MODELS[MULTILINGUAL], model=tiny, size=2_000_000))
    monkeypatch.setattr(NliModel, "write_graph", lambda model, adapter, target: target.touch())
    monkeypatch.setattr("grader.engine.grading.MULTILINGUAL_MODEL", replace(tiny, revision="absent"))
    monkeypatch.setattr(file_download, "time", SimpleNamespace(sleep=lambda seconds: None))
    monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 100)
    for variable in ("GRADER_NEURAL", "GRADER_AUTO_DOWNLOAD", "GRADER_MULTILINGUAL_MODEL"):
        monkeypatch.delenv(variable, raising=False)
    with serving() as server, pytest.MonkeyPatch.context() as patch:  # Undone before `work` undoes its own.
        patch.setattr(engine, "needs_multilingual", engine.needs_multilingual.func)
        for name in ("tokenizer.json", "model.safetensors"):
            server.files[f"/{tiny.repository}/resolve/tiny/{name}"] = DATA
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("GRADER_CACHE", str(tmp_path))
        yield server


@pytest.fixture
def download(work):
    """Does what a worker's thread and the sweeper would, and then grades."""

    def run():
        for name in fetching.claim_due():
            fetching.fetch(name)
        sweeping.sweep()
        work()

    return run


@pytest.fixture
def spanish(assignment, bank, hand_in):
    bank(HIELO)
    hand_in(ANSWERS, "hielo")


@pytest.fixture
def guessed(spanish, hub, download):
    hub.mishaps = [403]
    download()


@pytest.fixture
def overview(page, assignment):
    return lambda: Form(page, page.get(f"/assignments/{assignment.pk}/"), ".download form")


def time_passes(**period):
    Download.objects.update(seen_at=F("seen_at") - timedelta(**period))


def test_english_asks_for_nothing(hand_in, download, hub, overview, console):
    hand_in({"right": RIGHT, "blank": ""})
    download()
    assert (Download.objects.count(), hub.asked) == (0, [])
    assert not overview().soup.select(".download")
    assert "(2 MB) is not installed" in text_of(console.get("/status/"))


def test_answers_wait_for_the_model_and_english_ones_do_not(
    spanish, assignment, hand_in, answer_of, download, overview, page, console
):
    hand_in({"a": RIGHT})
    sweeping.sweep()
    assert (answer_of("a").status, answer_of("a", "hielo").status) == (Status.SUGGESTED, Status.WAITING)
    assert not sweeping.anything_pending()
    assert "0 MB of 2 MB" in overview().text
    assert UNDER_WAY in text_of(page.get(f"/assignments/{assignment.pk}/review/", follow=True))

    download()
    assert answer_of("a", "hielo").suggestion.read_in == "es"
    assert set(Job.objects.values_list("state", "attempts")) == {(State.DONE, 1)}
    assert UNDER_WAY not in overview().text
    assert "has arrived" in text_of(page.get("/downloads/multilingual/"))
    assert "model is installed" in text_of(console.get("/status/"))


def test_a_waiting_answer_can_be_marked_by_hand(spanish, card, answer_of, download, work):
    card("b", question="hielo").press("save", score="0.5")
    work()
    download()
    assert (answer_of("b", "hielo").status, answer_of("b", "hielo").score) == (Status.DECIDED, 0.5)


def test_the_page_counts_megabytes_and_then_says_that_it_prepares(spanish, overview, monkeypatch):
    fetching.claim_due()
    Download.objects.update(received=1_000_000)
    assert "1 MB of 2 MB" in overview().text

    monkeypatch.setattr("grader.services.downloads.progress.MEGABYTE", len(DATA))
    monkeypatch.setitem(MODELS, MULTILINGUAL, replace(MODELS[MULTILINGUAL], size=2 * len(DATA)))
    is_preparing, was_seen = threading.Event(), threading.Event()
    pages = []

    def prepare(model, adapter, target):
        is_preparing.set()
        was_seen.wait()
        target.touch()

    def look_twice(installing, seconds):
        is_preparing.wait()
        pages.append(overview().text)
        if len(pages) < 2:
            return SimpleNamespace(not_done=installing)
        was_seen.set()
        return SimpleNamespace(not_done=[])

    monkeypatch.setattr(NliModel, "write_graph", prepare)
    monkeypatch.setattr(fetching, "wait", look_twice)
    fetching.fetch(MULTILINGUAL)
    assert "Preparing it for this computer" in pages[-1]


def test_after_a_failure_guesses_go_to_review_and_try_again_replaces_them(
    guessed, answer_of, overview, card, page, assignment, download, console
):
    assert {answer_of(student, "hielo").status for student in ANSWERS} == {Status.FLAGGED}
    assert "did not get through" in overview().text
    assert "Start Facet Grader once" not in overview().text
    assert "answered 403" in text_of(console.get("/status/"))
    card("a", question="hielo").press("save", score="0")
    marked = answer_of("a", "hielo")

    form = overview()
    reply = page.post(form.form["action"], form.fields())
    assert reply["Location"] == f"/assignments/{assignment.pk}/"
    assert UNDER_WAY in overview().text
    download()
    assert answer_of("b", "hielo").suggestion.original.read_in == "es"
    after = answer_of("a", "hielo")
    assert (after.decision, after.suggestion) == (marked.decision, marked.suggestion)
    assert MISSING not in overview().text


def test_try_again_leads_to_no_other_site(guessed, page):
    assert page.post("/downloads/multilingual/", {"back": "//school.example/"})["Location"] == "/"
    assert page.post("/downloads/other/").status_code == 404


def test_it_is_retried_ever_less_often(guessed, hub, download):
    hub.mishaps = [403]
    requests = []
    for minutes in (9, 2, 19, 2):
        time_passes(minutes=minutes)
        download()
        requests.append(len(hub.asked))
    assert requests == [1, 2, 2, 4]


def test_it_resumes_after_a_restart(spanish, hub, download, answer_of):
    hub.mishaps = ["cut", 403]
    download()
    hub.starts.clear()
    fetching.restart()
    download()
    assert (hub.starts, answer_of("a", "hielo").suggestion.read_in) == ([300, 0], "es")


def test_nothing_waits_for_a_computer_that_is_gone(spanish, download, answer_of):
    Download.objects.update(computer="gone", state=State.RUNNING)
    time_passes(minutes=1)
    download()
    assert answer_of("a", "hielo").suggestion.read_in == "es"


def test_it_does_not_fill_the_disk(spanish, hub, download, overview, monkeypatch):
    nearly_full = shutil.disk_usage(folders.cache())._replace(free=3_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: nearly_full)
    download()
    assert hub.asked == []
    assert "no room for it on the disk" in overview().text


def test_it_can_be_forbidden_and_a_model_that_is_copied_in_is_noticed(
    spanish, hub, download, overview, answer_of, monkeypatch, tmp_path
):
    monkeypatch.setenv("GRADER_AUTO_DOWNLOAD", "off")
    download()
    assert answer_of("a", "hielo").status == Status.FLAGGED
    assert "switched such downloads off" in overview().text
    assert not overview().form

    for name in ("tokenizer.json", "model.safetensors"):
        (tmp_path / name).write_bytes(DATA)
    monkeypatch.setenv("GRADER_MULTILINGUAL_MODEL", str(tmp_path))
    MODELS[MULTILINGUAL].model.install()
    download()
    assert (hub.asked, answer_of("a", "hielo").suggestion.read_in) == ([], "es")


def test_nothing_is_downloaded_without_the_neural_module(bank, hand_in, download, answer_of, monkeypatch):
    monkeypatch.setenv("GRADER_NEURAL", "off")
    bank(HIELO)
    hand_in(ANSWERS, "hielo")
    download()
    assert (Download.objects.count(), answer_of("a", "hielo").status) == (0, Status.FLAGGED)


@pytest.mark.parametrize("foreign", [DOUBTFUL, "Лёд плавает, потому что он легче воды."])
def test_one_foreign_answer_does_not_wait_and_is_graded_again(foreign, hand_in, answer_of, download):
    hand_in({"english": RIGHT, "foreign": foreign})
    english, guess = answer_of("english"), answer_of("foreign")
    assert (english.status, guess.status) == (Status.SUGGESTED, Status.FLAGGED)
    download()
    assert answer_of("english").suggestion == english.suggestion
    assert answer_of("foreign").suggestion != guess.suggestion


def test_answers_from_an_earlier_release_are_graded_again(guessed, download, answer_of):
    Rubric.objects.update(recognised_language="")
    Suggestion.objects.update(warnings=[], engine_version="0.1.0")
    fetching.restart()
    download()
    assert answer_of("a", "hielo").suggestion.read_in == "es"


@pytest.mark.parametrize("fixed", [{"is_released": True}, {"exported_at": timezone.now()}, {}])
def test_grades_that_have_left_the_app_or_are_archived_stay(fixed, guessed, download):
    Assignment.objects.update(learns=True, **fixed)
    Course.objects.update(is_archived=not fixed)
    fetching.restart()
    download()
    assert (Download.objects.get().state, Suggestion.objects.count()) == (State.DONE, len(ANSWERS))


def test_the_editors_trial_waits_and_says_why_it_guesses(bank, console, work, hub, download):
    bank(HIELO)
    work()
    assert Download.objects.get().state == State.PENDING  # Reading the scheme asked for it.
    address = f"/questions/{Question.objects.get().pk}/"
    editor = Form(console, console.get(f"{address}edit/"), "#editor")
    console.post(f"{address}try/", editor.fields() | {"trial": ANSWERS["a"]})
    work()
    assert UNDER_WAY in text_of(console.get(f"{address}try/"))
    hub.mishaps = [403]
    download()
    trial = text_of(console.get(f"{address}try/"))
    assert MISSING in trial
    assert "1 out of 1" in trial
