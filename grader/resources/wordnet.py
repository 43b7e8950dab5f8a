"""WordNet 3.0 and the word counts behind Resnik similarity, from NLTK's server or from conda-forge."""

import bz2
import hashlib
import io
import os
import shutil
import sys
import tarfile
import zipfile
from pathlib import Path
from typing import IO

from grader.errors import SetupError
from grader.resources import folders
from grader.resources.download import conda_forge_url, damaged, download, install_folder

NLTK_URL = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora"
CONDA_PACKAGE = "linux-64/nltk_data-2022.05.27-ha770c72_0.tar.bz2"
CONDA_SHA256 = "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e"
# Unpacking all of that package takes minutes, but bzip2's blocks can be read alone, and the hash fixes where
# they lie. For each file: the bit at which a block starts, and the unpacked bytes from there to its header.
CONDA_PLACES = {
    "wordnet/LICENSE": (22_427_100, 591_981),
    "wordnet/adj.exc": (1_520_058_195, 339_349),
    "wordnet/adv.exc": (1_520_058_195, 316_309),
    "wordnet/data.adj": (1_558_281_701, 684_839),
    "wordnet/data.adv": (916_011_828, 373_228),
    "wordnet/data.noun": (1_281_905_327, 593_378),
    "wordnet/data.verb": (1_662_148_459, 833_668),
    "wordnet/index.adj": (1_554_945_233, 7_386),
    "wordnet/index.adv": (916_011_828, 46_060),
    "wordnet/index.noun": (1_254_947_199, 460_383),
    "wordnet/index.verb": (1_660_349_267, 177_250),
    "wordnet/lexnames": (22_427_100, 590_445),
    "wordnet/noun.exc": (1_520_058_195, 519_061),
    "wordnet/verb.exc": (1_520_058_195, 441_237),
    "wordnet_ic/ic-bnc-add1.dat": (3_404_294_327, 430_208),
}
_MOST_PACKED_BYTES = 8_000_000  # Enough for the largest of the files.
_BZIP2_HEADER = b"BZh9"

# The plain count files give most nouns a count of zero; the add-one files do not.
COUNTS_FILE = "ic-bnc-add1.dat"
_PARTS_OF_SPEECH = ("adj", "adv", "noun", "verb")
FILES = (
    "wordnet/LICENSE",
    "wordnet/lexnames",
    *(f"wordnet/{kind}.{part}" for kind in ("data", "index") for part in _PARTS_OF_SPEECH),
    *(f"wordnet/{part}.exc" for part in _PARTS_OF_SPEECH),
    f"wordnet_ic/{COUNTS_FILE}",
)
# Of FILES, joined in order. One hash serves both sources, however they pack the files.
CONTENT_SHA256 = "69c69f56ed93ace5efd60e80f9d8efcee0fad6b30da28f0a235bc51a73978630"


def install() -> Path:
    """Return the folder that holds `wordnet/` and `wordnet_ic/`, downloading them if need be."""
    folder = folders.cache() / "wordnet-3.0"
    install_folder(folder, _fetch)
    return folder


def _fetch(scratch: Path) -> Path:
    if os.environ.get("GRADER_WORDNET_SOURCE") != "conda-forge":
        try:
            return _checked(_from_nltk(scratch))
        except SetupError:
            print("NLTK's server did not supply WordNet. Trying a larger copy instead.", file=sys.stderr)
    return _checked(_from_conda_forge(scratch))


def _from_nltk(scratch: Path) -> Path:
    content = scratch / "nltk"
    for corpus, name in (("wordnet", "WordNet"), ("wordnet_ic", "WordNet's word counts")):
        archive = scratch / f"{corpus}.zip"
        download(f"{NLTK_URL}/{corpus}.zip", archive, name, sha256=None)
        try:
            with zipfile.ZipFile(archive) as zipped:
                for file in FILES:
                    if file.startswith(f"{corpus}/"):
                        _save(zipped.open(file), content / file)
        except (zipfile.BadZipFile, KeyError) as error:
            raise damaged(name) from error
    return content


def _from_conda_forge(scratch: Path) -> Path:
    content, archive = scratch / "conda", scratch / "nltk_data.tar.bz2"
    download(conda_forge_url(CONDA_PACKAGE), archive, "WordNet", CONDA_SHA256)
    for file, (first_bit, skipped) in CONDA_PLACES.items():
        with bz2.open(_blocks_from(archive, first_bit)) as unpacked:
            unpacked.seek(skipped)
            header = tarfile.TarInfo.frombuf(unpacked.read(tarfile.BLOCKSIZE), "utf-8", "strict")
            _save(io.BytesIO(unpacked.read(header.size)), content / file)
    return content


def _blocks_from(archive: Path, first_bit: int) -> IO[bytes]:
    """As a bzip2 file of their own. A block can start in the middle of a byte."""
    first_byte, shift = divmod(first_bit, 8)
    with archive.open("rb") as file:
        file.seek(first_byte)
        packed = file.read(_MOST_PACKED_BYTES)
    shifted = (int.from_bytes(packed) << shift).to_bytes(len(packed) + 1)
    return io.BytesIO(_BZIP2_HEADER + shifted[1:])


def _save(source: IO[bytes], target: Path) -> None:
    # NLTK refuses data that the group can write to.
    for folder in (target.parent.parent, target.parent):
        folder.mkdir(mode=0o755, exist_ok=True)
    with source, target.open("wb") as file:
        shutil.copyfileobj(source, file)
    target.chmod(0o644)


def _checked(content: Path) -> Path:
    digest = hashlib.sha256()
    for file in FILES:
        digest.update((content / file).read_bytes())
    if digest.hexdigest() != CONTENT_SHA256:
        raise damaged("WordNet")
    return content
