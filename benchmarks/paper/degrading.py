"""What copiers and phones do to a page. For the benchmark and the tests."""

import io
import math
import random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from grader.paper.geometry import Pose
from grader.paper.layout import Rectangle

MOST_SKEW = 10  # In degrees.
DOTS_PER_INCH = 150
PRINTED_DOTS_PER_INCH = 200


def copied(page: Image.Image, chance: random.Random) -> bytes:
    """A JPEG that is skewed, dusty and coarse, and upside down half of the time."""
    page = page.copy()
    draw = ImageDraw.Draw(page)
    for _ in range(20):
        spot = (chance.uniform(0, page.width), chance.uniform(0, page.height))
        draw.circle(spot, chance.uniform(0.4, 1.2), fill=chance.randint(60, 180))
    angle = chance.uniform(-MOST_SKEW, MOST_SKEW) + chance.choice([0, 180])
    page = page.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=chance.choice([30, 245]))
    return _captured(page, np.full((1, 1), chance.uniform(0.9, 1)), chance)


def photographed(page: Image.Image, chance: random.Random) -> bytes:
    """A JPEG of a curled page on a desk, seen at a slant and any way up, with a shadow across it."""
    page = _curled(page, chance)
    corners = np.array(Rectangle(0, 0, *page.size).corners())
    moves = np.array([[chance.uniform(-0.06, 0.06) * page.width for _ in "xy"] for _ in corners])
    angle = math.radians(chance.uniform(-MOST_SKEW, MOST_SKEW) + chance.choice([0, 90, 180, 270]))
    turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    seen = (corners + moves) @ turn
    border = chance.uniform(0.02, 0.12) * page.width
    seen += border - seen.min(axis=0)
    width, height = (seen.max(axis=0) + border).astype(int).tolist()
    coefficients = Pose.through(seen.tolist(), corners.tolist()).matrix.ravel()[:8].tolist()
    desk = chance.randint(40, 170)
    page = page.transform(
        (width, height), Image.Transform.PERSPECTIVE, coefficients, Image.Resampling.BICUBIC, fillcolor=desk
    )
    return _captured(page, _shadow(chance), chance)


def _curled(page: Image.Image, chance: random.Random) -> Image.Image:
    """Its middle is up to 1.5 mm out of line with its corners."""
    levels = np.asarray(page)
    bow = np.sin(np.linspace(0, math.pi, page.width)) * chance.uniform(-12, 12)
    rows = np.clip(np.arange(page.height)[:, None] + bow.round().astype(int), 0, page.height - 1)
    return Image.fromarray(np.take_along_axis(levels, rows, axis=0))


def _shadow(chance: random.Random) -> np.ndarray:
    y, x = np.mgrid[-1:1:200j, -1:1:200j]
    direction = chance.uniform(0, 2 * math.pi)
    along = x * math.cos(direction) + y * math.sin(direction)
    shade = 1 / (1 + np.exp((along - chance.uniform(-0.6, 0.6)) / chance.uniform(0.01, 0.1)))
    lamp = chance.uniform(0.8, 0.95) * (1 - 0.1 * (x**2 + y**2))
    light: np.ndarray = lamp * (1 - chance.uniform(0.2, 0.5) * shade)
    return light


def _captured(page: Image.Image, light: np.ndarray, chance: random.Random) -> bytes:
    share = DOTS_PER_INCH / PRINTED_DOTS_PER_INCH
    page = page.resize((round(page.width * share), round(page.height * share)), Image.Resampling.BOX)
    page = page.filter(ImageFilter.GaussianBlur(chance.uniform(0.2, 0.8)))
    lighting = Image.fromarray(light.astype(np.float32)).resize(page.size, Image.Resampling.BILINEAR)
    noise = np.random.default_rng(chance.getrandbits(32)).normal(0, 3, (page.height, page.width))
    levels = np.clip(np.asarray(page) * np.asarray(lighting) + noise, 0, 255).astype(np.uint8)
    file = io.BytesIO()
    Image.fromarray(levels).save(file, "JPEG", quality=chance.randint(20, 50))
    return file.getvalue()
