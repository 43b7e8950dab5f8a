import dataclasses
import hashlib
import json
import threading
import weakref

import pytest

from grader.errors import SetupError
from grader.paper import handwriting
from grader.paper.handwriting import WrittenLine, reader
from grader.resources import handwriting_model
from grader.resources.handwriting_model import HANDWRITING_MODEL, VOCABULARY, WEIGHTS
from tests.paper.handwriting import tiny_trocr
from tests.paper.handwriting.boxes import photographed_boxes

LINE = WrittenLine([tiny_trocr.picture()], is_full=False)


@pytest.fixture(autouse=True)
def released():
    handwriting.release()
    yield
    handwriting.release()


@pytest.fixture
def copied(tmp_path):
    folder = tmp_path / "copied"
    folder.mkdir()
    tiny_trocr.write_weights(folder / WEIGHTS)
    numbers = {f"Ġword{number}": number for number in range(tiny_trocr.VOCABULARY_SIZE)}
    (folder / VOCABULARY).write_text(json.dumps(numbers))
    return folder


@pytest.fixture
def tiny_model(copied, tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("GRADER_HANDWRITING_MODEL", str(copied))
    model = dataclasses.replace(
        HANDWRITING_MODEL,
        weights_sha256=hashlib.sha256((copied / WEIGHTS).read_bytes()).hexdigest(),
        vocabulary_sha256=hashlib.sha256((copied / VOCABULARY).read_bytes()).hexdigest(),
    )
    monkeypatch.setattr(reader, "HANDWRITING_MODEL", model)
    return model


def test_it_reads_once_installed_and_keeps_no_weights(tiny_model, tmp_path):
    with pytest.raises(SetupError, match="not installed"):
        handwriting.read_line(LINE)
    tiny_model.install()
    assert handwriting.read_line(LINE).startswith("word")
    assert list((tmp_path / "cache").rglob(WEIGHTS)) == []


def test_other_weights_are_refused(tiny_model, copied):
    (copied / WEIGHTS).write_bytes(b"other")
    with pytest.raises(SetupError, match="is not the handwriting model"):
        tiny_model.install()
    assert not tiny_model.installed()


def test_a_failed_build_keeps_the_weights_for_the_next(tiny_model, copied, monkeypatch):
    def fill_the_disk(*arguments):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(handwriting_model, "write_graphs", fill_the_disk)
        with pytest.raises(SetupError, match="No space left"):
            tiny_model.install()
    assert not tiny_model.installed()
    (copied / WEIGHTS).unlink()
    tiny_model.install()
    assert tiny_model.installed()


def test_an_idle_reader_is_let_go_and_loaded_again(tiny_model, monkeypatch):
    tiny_model.install()
    text = handwriting.read_line(LINE)
    let_go = threading.Event()
    weakref.finalize(reader._shared._reader, let_go.set)
    monkeypatch.setattr(reader, "IDLE_SECONDS", 0)
    handwriting.read_line(LINE)
    assert let_go.wait(60)
    assert handwriting.read_line(LINE) == text


# Not `require`: CI cannot afford the download.
@pytest.mark.skipif(not HANDWRITING_MODEL.installed(), reason="The handwriting model is not installed")
def test_the_real_model_reads_a_photographed_answer():
    written, empty = photographed_boxes("It is less dense than water.\nThe molecules are further apart.", "")
    assert handwriting.transcribe(written) == "It is less dense than water.\nThe molecules are further apart."
    assert handwriting.transcribe(empty) == ""
