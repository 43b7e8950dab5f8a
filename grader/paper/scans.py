"""An uploaded PDF, JPEG, PNG or HEIC file as grey pictures of its pages, one at a time.

The kind of file is told from its bytes. Errors say "this file", and leave naming it to the caller.
"""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pi_heif
import pypdfium2
from PIL import Image, ImageOps, UnidentifiedImageError

from grader.errors import InputError
from grader.paper.limits import MOST_MEGABYTES, MOST_MEGAPIXELS, MOST_PAGES
from grader.translation import gettext, with_thousands

LONGEST_SIDE = 2400  # About 200 dots to the inch.
PICTURE_FORMATS = ["JPEG", "PNG", "HEIF"]

pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
_pdfium_lock = threading.Lock()  # PDFium must not be called from two threads at once.


def count_pages(path: Path) -> int:
    """Refuses a file that is past a limit, or of another kind, without decoding any picture."""
    if _is_pdf(path):
        with _open_pdf(path) as document:
            return len(document)
    with _open_picture(path):
        return 1


def read_page(path: Path, number: int) -> Image.Image:
    """Pages are numbered from 1. After an InputError for one, the rest can still be read."""
    picture = _render_pdf_page(path, number) if _is_pdf(path) else _decode_picture(path)
    # Only the pixels go on, and not where or when they were taken.
    return Image.frombytes("L", picture.size, picture.tobytes())


def _is_pdf(path: Path) -> bool:
    if path.stat().st_size > MOST_MEGABYTES * 1_000_000:
        message = gettext("This file is larger than {limit} MB. Scan the pages in smaller batches.")
        raise InputError(message.format(limit=MOST_MEGABYTES))
    with path.open("rb") as file:
        return b"%PDF-" in file.read(1024)


@contextmanager
def _open_pdf(path: Path) -> Iterator[pypdfium2.PdfDocument]:
    try:
        with _pdfium_lock, closing(pypdfium2.PdfDocument(path)) as document:
            if len(document) > MOST_PAGES:
                message = gettext("This file has more than {limit} pages. Scan the pages in smaller batches.")
                raise InputError(message.format(limit=with_thousands(MOST_PAGES)))
            yield document
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise InputError(gettext("This PDF is locked with a password. Save it without one.")) from error
        raise _damaged() from error


def _render_pdf_page(path: Path, number: int) -> Image.Image:
    with _open_pdf(path) as document:
        page = document[number - 1]
        for scan in page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
            _check_pixels(*scan.get_px_size())
        bitmap = page.render(scale=LONGEST_SIDE / max(page.get_size()), grayscale=True)
        with closing(bitmap):
            picture: Image.Image = bitmap.to_pil().convert("L")
        return picture


@contextmanager
def _open_picture(path: Path) -> Iterator[Image.Image]:
    try:
        with Image.open(path, formats=PICTURE_FORMATS) as picture:
            _check_pixels(*picture.size)
            yield picture
    except UnidentifiedImageError as error:
        raise InputError(gettext("This file is not a PDF, JPEG, PNG or HEIC, or it is damaged.")) from error
    except Image.DecompressionBombError as error:
        raise _too_many_pixels() from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:  # Each decoder has its own.
        raise _damaged() from error


def _decode_picture(path: Path) -> Image.Image:
    with _open_picture(path) as picture:
        picture.draft("L", (LONGEST_SIDE * 2 // 3, LONGEST_SIDE * 2 // 3))
        ImageOps.exif_transpose(picture, in_place=True)
        grey = _as_grey(picture)
    grey.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return grey


def _as_grey(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):
        return picture.point(lambda level: level / 257).convert("L")
    if picture.has_transparency_data:
        paper = Image.new("RGBA", picture.size, "white")
        return Image.alpha_composite(paper, picture.convert("RGBA")).convert("L")
    return picture.convert("L")


def _check_pixels(width: int, height: int) -> None:
    if width * height > MOST_MEGAPIXELS * 1_000_000:
        raise _too_many_pixels()


def _too_many_pixels() -> InputError:
    message = gettext("This picture has more than {limit} megapixels. Scan it at a lower resolution.")
    return InputError(message.format(limit=MOST_MEGAPIXELS))


def _damaged() -> InputError:
    return InputError(gettext("This file is damaged or incomplete. Scan the pages again."))
