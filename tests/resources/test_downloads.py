import hashlib
import io
import ssl
import tarfile
import zipfile
from types import SimpleNamespace

import pytest
from huggingface_hub import constants, file_download

from grader.errors import SetupError
from grader.resources import parser, wordnet
from grader.resources.download import download, install_folder
from tests.certificates import make_certificate
from tests.file_server import DATA, serving


@pytest.fixture
def server():
    with serving() as server:
        yield server


@pytest.fixture
def model(tmp_path, monkeypatch):
    """A folder to install, in an empty cache. Chunks are small, and retries do not pause."""
    monkeypatch.setattr(file_download, "time", SimpleNamespace(sleep=lambda seconds: None))
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 100)
    return tmp_path / "model"


def install(folder, url):
    def build(scratch):
        (scratch / "content").mkdir()
        download(url, scratch / "content" / "file", "a model", hashlib.sha256(DATA).hexdigest())
        return scratch / "content"

    install_folder(folder, build)


def folders_in(path):
    return [entry.name for entry in path.iterdir() if entry.is_dir()]


@pytest.mark.parametrize(("path", "cause"), [("/missing", "answered 404"), ("/altered", "not the expected")])
def test_a_failed_download_names_the_cause_and_installs_nothing(server, model, path, cause):
    with pytest.raises(SetupError, match=f"{cause}.*same command again"):
        install(model, server.url + path)
    assert folders_in(model.parent) == []
    server.files[path] = DATA
    install(model, server.url + path)
    assert (model / "file").read_bytes() == DATA


@pytest.mark.parametrize(
    ("mishaps", "starts"),
    [(["cut", 503, "cut"], [0, 300, 300, 600]), (["cut", "ignore the range"], [0, 300])],
)
def test_a_download_retries_and_resumes(server, model, mishaps, starts):
    server.mishaps = list(mishaps)
    install(model, server.url + "/whole")
    assert ((model / "file").read_bytes(), server.starts) == (DATA, starts)


def test_the_next_run_goes_on_where_a_download_gave_up(server, model):
    server.mishaps = ["cut", *[503] * 20]
    with pytest.raises(SetupError, match="answered 503"):
        install(model, server.url + "/whole")
    server.mishaps, server.starts = [], []
    install(model, server.url + "/whole")
    assert ((model / "file").read_bytes(), server.starts) == (DATA, [300])
    assert not list(model.parent.glob("*.part"))


def test_a_file_that_an_earlier_run_got_whole_is_used(server, model):
    server.mishaps = ["cut", 404]
    with pytest.raises(SetupError):
        install(model, server.url + "/whole")
    (part,) = model.parent.glob("*.part")
    part.write_bytes(DATA)
    install(model, server.url + "/whole")
    assert (model / "file").read_bytes() == DATA


def test_a_certificate_is_trusted_only_if_the_system_trusts_it(model, monkeypatch, tmp_path):
    certificate, key = make_certificate(tmp_path)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with serving(context) as server:
        with pytest.raises(SetupError, match="does not trust the certificate"):
            install(model, server.url + "/whole")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))  # Where OpenSSL finds the system's.
        install(model, server.url + "/whole")
    assert (model / "file").read_bytes() == DATA


def test_an_interrupted_installation_leaves_nothing(tmp_path):
    def build(scratch):
        (scratch / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        install_folder(tmp_path / "model", build)
    assert folders_in(tmp_path) == []


def test_a_killed_run_is_cleared_and_a_finished_one_not_repeated(server, model, tmp_path):
    (tmp_path / "model.partial" / "content").mkdir(parents=True)
    install(tmp_path / "model", server.url + "/whole")
    install(tmp_path / "model", server.url + "/whole")
    assert (tmp_path / "model" / "file").read_bytes() == DATA
    assert (folders_in(tmp_path), server.asked) == (["model"], ["/whole"])


@pytest.fixture
def real_wordnet(server, tmp_path, monkeypatch):
    """The installed files' contents, with both sources pointed at the local server and an empty cache."""
    installed = wordnet.install()
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path))
    monkeypatch.delenv("GRADER_WORDNET_SOURCE", raising=False)
    monkeypatch.setattr(wordnet, "NLTK_URL", server.url)
    monkeypatch.setattr(wordnet, "conda_forge_url", lambda package: f"{server.url}/conda")
    return {file: (installed / file).read_bytes() for file in wordnet.FILES}


def publish_zips(server, files):
    for corpus in ("wordnet", "wordnet_ic"):
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as zipped:
            for name in (name for name in files if name.startswith(f"{corpus}/")):
                zipped.writestr(name, files[name])
        server.files[f"/{corpus}.zip"] = archive.getvalue()


def test_wordnet_comes_from_nltks_server(server, real_wordnet):
    publish_zips(server, real_wordnet)
    assert (wordnet.install() / "wordnet/data.verb").read_bytes() == real_wordnet["wordnet/data.verb"]
    assert "/conda" not in server.asked


def test_altered_wordnet_files_are_refused_for_the_other_source(server, real_wordnet, monkeypatch):
    files = {name: name.encode() for name in real_wordnet}  # Small, since packing bzip2 is slow.
    publish_zips(server, files | {"wordnet/lexnames": b"altered"})
    archive, places = io.BytesIO(), {}
    with tarfile.open(fileobj=archive, mode="w:bz2") as packed:
        for name, content in files.items():
            places[name] = (3 + 32, packed.offset)  # The one block comes after bzip2's header.
            member = tarfile.TarInfo(f"lib/nltk_data/corpora/{name}")
            member.size, member.mode = len(content), 0o664
            packed.addfile(member, io.BytesIO(content))
    # Three bits late, since a real block seldom starts on a whole byte.
    package = (int.from_bytes(archive.getvalue()) << 5).to_bytes(archive.tell() + 1)
    server.files["/conda"] = package
    monkeypatch.setattr(wordnet, "CONDA_PLACES", places)
    monkeypatch.setattr(wordnet, "CONDA_SHA256", hashlib.sha256(package).hexdigest())
    monkeypatch.setattr(wordnet, "CONTENT_SHA256", hashlib.sha256(b"".join(files.values())).hexdigest())
    lexnames = wordnet.install() / "wordnet/lexnames"
    assert lexnames.read_bytes() == b"wordnet/lexnames"
    assert not lexnames.stat().st_mode & 0o020


def test_a_configured_parser_folder_is_checked(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_SPACY_MODEL", str(tmp_path))
    with pytest.raises(SetupError, match="holds no spaCy pipeline"):
        parser.install()
