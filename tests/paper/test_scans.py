import io
import struct
import zlib
from pathlib import Path

import pypdfium2
import pytest
from PIL import ExifTags, Image

from grader.errors import InputError
from grader.paper.scans import LONGEST_SIDE, count_pages, read_page

# Like `sideways()`, with a location and the same turn in its metadata.
HEIC = Path(__file__).with_name("samples") / "sideways.heic"


def sideways():
    picture = Image.new("L", (128, 64), 255)
    picture.paste(0, (0, 0, 32, 32))
    return picture


def saved(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def from_a_phone(kind):
    if kind == "HEIC":
        return HEIC.read_bytes()
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (51.0, 30.0, 0.0)
    return saved(sideways(), kind, exif=exif, comment="Sample street")


def png_that_claims(side):
    png = saved(sideways(), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def locked_pdf():
    lock = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -1 /O (%s) /U (%s) >>" % (b"o" * 32, b"u" * 32)
    return saved(sideways(), "PDF").replace(b"trailer\n<<", b"trailer\n<<" + lock)


@pytest.fixture
def upload(tmp_path):
    def store(data):
        path = tmp_path / "upload"
        path.write_bytes(data)
        return path

    return store


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "HEIC"])
def test_a_photograph_comes_upright_and_without_its_metadata(upload, kind):
    path = upload(from_a_phone(kind))
    page = read_page(path, 1)
    assert count_pages(path) == 1
    assert page.size == (64, 128)
    assert page.getpixel((48, 16)) < 30 < 225 < page.getpixel((16, 16))
    assert not page.info
    assert not page.getexif()


def test_transparent_and_sixteen_bit_pictures_keep_their_shades(upload):
    assert read_page(upload(saved(Image.new("RGBA", (9, 9)), "PNG")), 1).getpixel((4, 4)) == 255
    assert read_page(upload(saved(Image.new("I;16", (9, 9), 100 * 257), "PNG")), 1).getpixel((4, 4)) == 100


def test_a_pdf_is_read_by_the_page_at_one_size_whatever_size_it_claims(upload):
    pages = [Image.new("L", (70, 100), shade) for shade in (50, 200)]
    path = upload(saved(pages[0], "PDF", save_all=True, append_images=pages[1:], resolution=0.6))
    page = read_page(path, 2)
    assert count_pages(path) == 2
    assert page.height == pytest.approx(LONGEST_SIDE, abs=1)
    assert page.getpixel((99, 99)) == 200


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("data", "message"),
    [
        pytest.param(b"", "not a PDF, JPEG, PNG or HEIC", id="empty"),
        pytest.param(saved(sideways(), "TIFF"), "not a PDF, JPEG, PNG or HEIC", id="TIFF"),
        pytest.param(saved(sideways(), "PDF")[:200], "damaged", id="half a PDF"),
        pytest.param(locked_pdf(), "password", id="locked"),
        pytest.param(png_that_claims(9000), "80 megapixels", id="large"),
        pytest.param(png_that_claims(90000), "80 megapixels", id="huge"),
    ],
)
def test_an_unusable_file_is_refused_when_its_pages_are_counted(upload, data, message):
    with pytest.raises(InputError, match=message):
        count_pages(upload(data))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "HEIC"])
def test_a_picture_that_is_cut_short_is_damaged(upload, kind):
    with pytest.raises(InputError, match="damaged"):
        read_page(upload(from_a_phone(kind)[:-40]), 1)


def test_a_huge_picture_inside_a_pdf_is_refused(upload):
    pdf = saved(sideways(), "PDF").replace(b"/Width 128\n/Height 64", b"/Width 9999/Height 9999")
    with pytest.raises(InputError, match="80 megapixels"):
        read_page(upload(pdf), 1)


def test_too_many_pages_or_bytes_are_refused(tmp_path):
    path = tmp_path / "upload"
    with pypdfium2.PdfDocument.new() as document:
        for _ in range(1001):
            document.new_page(595, 842).close()
        document.save(path)
    with pytest.raises(InputError, match="more than 1,000 pages"):
        count_pages(path)
    with path.open("ab") as file:
        file.truncate(500_000_001)
    with pytest.raises(InputError, match="larger than 500 MB"):
        count_pages(path)
