import io

from PIL import Image


def as_jpeg(picture: Image.Image) -> bytes:
    """Only the pixels are written: Pillow would carry a comment over."""
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=80, comment=b"")
    return file.getvalue()
