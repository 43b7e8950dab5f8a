"""Agreement against the share of answers reviewed, as an SVG file."""

from collections.abc import Mapping, Sequence
from html import escape

from grader.evaluation.agreement import GradedAnswer, review_curve

WIDTH = 640
HEIGHT = 380
# The edges of the grid.
LEFT = 70
RIGHT = 620
TOP = 20
BOTTOM = 325
# Each curve's colour and dashes.
STYLES = (("#0072b2", "none"), ("#d55e00", "7 4"), ("#007a5a", "2 4"))
SHARES = [percent / 100 for percent in range(101)]


def review_plot(by_split: Mapping[str, Sequence[GradedAnswer]]) -> str:
    curves = {split: review_curve(graded, SHARES) for split, graded in by_split.items()}
    lowest = min(curve[0] for curve in curves.values())
    floor = min(95, int(20 * lowest) * 5)  # The percentage at the bottom of the grid, a multiple of 5.
    frame = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif"'
    parts = [f'<svg {frame} font-size="13">', f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>']
    parts += _grid(floor)
    for row, split in enumerate(list(curves)[: len(STYLES)]):
        parts += _curve_and_legend(split, curves[split], row, floor)
    parts.append(_text((LEFT + RIGHT) / 2, HEIGHT - 12, "Answers reviewed, most doubtful first"))
    upright_title = _text(-(TOP + BOTTOM) / 2, 20, "Agreement with the teacher")
    parts.append(f'<g transform="rotate(-90)">{upright_title}</g>')
    parts.append("</svg>\n")
    return "\n".join(parts)


def _grid(floor: int) -> list[str]:
    parts = []
    for percent in range(floor, 101, 5):
        y = _y(percent / 100, floor)
        parts.append(f'<path d="M{LEFT} {y}H{RIGHT}" stroke="#ddd"/>')
        parts.append(_text(LEFT - 8, y + 4, f"{percent}%", "end"))
    for percent in range(0, 101, 10):
        x = _x(percent / 100)
        parts.append(f'<path d="M{x} {TOP}V{BOTTOM}" stroke="#eee"/>')
        parts.append(_text(x, BOTTOM + 18, f"{percent}%"))
    return parts


def _curve_and_legend(split: str, curve: Sequence[float], row: int, floor: int) -> list[str]:
    colour, dashes = STYLES[row]
    stroke = f'fill="none" stroke="{colour}" stroke-width="2.5" stroke-dasharray="{dashes}"'
    points = []
    for reviewed, agreement in zip(SHARES, curve, strict=True):
        points.append(f"{_x(reviewed)},{_y(agreement, floor)}")
    legend_y = BOTTOM - 65 + 22 * row
    return [
        f'<polyline points="{" ".join(points)}" {stroke}/>',
        f'<path d="M{RIGHT - 190} {legend_y}h36" {stroke}/>',
        _text(RIGHT - 146, legend_y + 4, split.removeprefix("test-").replace("-", " "), "start"),
    ]


def _x(reviewed: float) -> float:
    return round(LEFT + reviewed * (RIGHT - LEFT), 1)


def _y(agreement: float, floor: int) -> float:
    height = (100 * agreement - floor) / (100 - floor)
    return round(BOTTOM - height * (BOTTOM - TOP), 1)


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'
