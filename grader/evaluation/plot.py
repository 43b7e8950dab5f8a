"""Agreement against the share of answers reviewed, as an SVG file."""

from collections.abc import Mapping, Sequence
from html import escape

from grader.evaluation.agreement import GradedAnswer, review_curve

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 640, 380, 70, 620, 20, 325
STYLES = (("#0072b2", "none"), ("#d55e00", "7 4"), ("#007a5a", "2 4"))
SHARES = [percent / 100 for percent in range(101)]


def review_plot(by_split: Mapping[str, Sequence[GradedAnswer]]) -> str:
    curves = {split: review_curve(graded, SHARES) for split, graded in by_split.items()}
    floor = min(95, int(20 * min(curve[0] for curve in curves.values())) * 5)

    def place(reviewed: float, agreement: float) -> tuple[float, float]:
        height = (100 * agreement - floor) / (100 - floor)
        return round(LEFT + reviewed * (RIGHT - LEFT), 1), round(BOTTOM - height * (BOTTOM - TOP), 1)

    parts = [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>']
    for percent in range(floor, 101, 5):
        _, y = place(0, percent / 100)
        parts += [
            f'<path d="M{LEFT} {y}H{RIGHT}" stroke="#ddd"/>',
            _text(LEFT - 8, y + 4, f"{percent}%", "end"),
        ]
    for percent in range(0, 101, 10):
        x, _ = place(percent / 100, 1)
        parts += [f'<path d="M{x} {TOP}V{BOTTOM}" stroke="#eee"/>', _text(x, BOTTOM + 18, f"{percent}%")]
    for row, ((split, curve), (colour, dashes)) in enumerate(zip(curves.items(), STYLES, strict=False)):
        stroke = f'fill="none" stroke="{colour}" stroke-width="2.5" stroke-dasharray="{dashes}"'
        points = " ".join("{},{}".format(*place(*point)) for point in zip(SHARES, curve, strict=True))
        y = BOTTOM - 65 + 22 * row
        parts += [f'<polyline points="{points}" {stroke}/>', f'<path d="M{RIGHT - 190} {y}h36" {stroke}/>']
        parts.append(_text(RIGHT - 146, y + 4, split.removeprefix("test-").replace("-", " "), "start"))
    parts.append(_text((LEFT + RIGHT) / 2, HEIGHT - 12, "Answers reviewed, most doubtful first"))
    parts.append(
        f'<g transform="rotate(-90)">{_text(-(TOP + BOTTOM) / 2, 20, "Agreement with the teacher")}</g>'
    )
    frame = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif"'
    return "\n".join([f'<svg {frame} font-size="13">', *parts, "</svg>\n"])


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'
