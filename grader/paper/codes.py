"""A page's QR code, which holds a copy's random token and the page's number."""

import re
from dataclasses import dataclass

import zxingcpp
from PIL import Image, ImageFilter

PAYLOAD = re.compile(r"FG:(?P<token>.+):(?P<page>[0-9]{1,4})")
QR_CODES_ONLY = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)


@dataclass(frozen=True)
class PageCode:
    token: str
    page_number: int
    corners: list[tuple[float, float]]
    """In the picture, clockwise from the code's own top left."""


def draw_code(token: str, page_number: int) -> str:
    """As SVG, without a margin."""
    code = zxingcpp.create_barcode(f"FG:{token}:{page_number}", zxingcpp.BarcodeFormat.QRCode, ec_level="Q")
    return str(code.to_svg(add_quiet_zones=False))


def read_codes(picture: Image.Image) -> list[PageCode]:
    # Blurring mends the grain of a photocopy, and sharpening a photograph that is out of focus.
    return (
        _decode(picture)
        or _decode(picture.filter(ImageFilter.GaussianBlur(1)))
        or _decode(picture.filter(ImageFilter.UnsharpMask(3, 200, 0)))
    )


def _decode(picture: Image.Image) -> list[PageCode]:
    codes = []
    for barcode in zxingcpp.read_barcodes(picture, formats=QR_CODES_ONLY):
        payload = PAYLOAD.fullmatch(barcode.text)
        if not payload:
            continue
        position = barcode.position
        points = [position.top_left, position.top_right, position.bottom_right, position.bottom_left]
        corners = [(float(point.x), float(point.y)) for point in points]
        codes.append(PageCode(payload["token"], int(payload["page"]), corners))
    return codes
