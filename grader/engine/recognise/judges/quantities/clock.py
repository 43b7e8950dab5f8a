"""A number point that is a time of day."""

import re
from dataclasses import dataclass

from grader.engine.reasons import Code, Reason
from grader.engine.recognise.judges import phrasing
from grader.engine.recognise.judges.exact import contradicted, earned, missed, quote, unsure
from grader.engine.recognise.judges.protocol import Finding
from grader.engine.text.spans import Span

_TIME = re.compile(
    r"(?<![\d.:])(?P<hour>[01]?[0-9]|2[0-3])(?:[:.h ]?(?P<minute>[0-5][0-9]))?(?!\d)"
    r"(?: ?(?P<half>[ap])\.?m\b\.?)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Time:
    minutes: int  # Since midnight.
    is_definite: bool  # "2:35" may be in the morning or the afternoon.
    span: Span


def is_time(wording: str, question: str) -> bool:
    match = _TIME.fullmatch(wording.strip())
    if not match:
        return False
    return bool(match["half"]) or (":" in wording and phrasing.asks(question, r"\btime\b|\bclock\b|\bwhen\b"))


def check_time(wordings: tuple[str, ...], question: str, answer: str) -> Finding:
    keys = []
    for wording in wordings:
        keys += _times(wording)
    times = _times(answer)
    if not times:
        finding = missed(Reason(Code.NO_TIME))
        return finding if phrasing.gives_up(answer) else unsure(finding)
    last = times[-1]
    shown = quote(answer, last.span)
    for other in times[:-1]:
        if other.minutes != last.minutes and phrasing.are_alternatives(answer, other.span, last.span):
            return contradicted(Reason(Code.TWO_TIMES), other.span, last.span)
    finding = earned(Reason(Code.RIGHT_TIME, given=shown), last.span)
    for key in keys:
        if last.minutes == key.minutes:
            is_as_written = answer[last.span[0] : last.span[1]] in wordings
            asks_for_form = phrasing.asks(question, r"(?:12|24)[- ]hour")
            if asks_for_form and not is_as_written and answer[slice(*last.span)] in question:
                return missed(Reason(Code.ONLY_REPEATS_QUESTION, given=shown), last.span)
            return unsure(finding) if asks_for_form and not is_as_written else finding
        if last.minutes % 720 == key.minutes % 720 and not (last.is_definite and key.is_definite):
            return unsure(finding)
    wrong = missed(Reason(Code.NOT_EXPECTED, given=shown, expected=wordings[0]), last.span)
    is_given_earlier = bool({time.minutes for time in times} & {key.minutes for key in keys})
    return unsure(wrong) if is_given_earlier else wrong


def _times(text: str) -> list[_Time]:
    times = []
    for match in _TIME.finditer(text):
        if not match["minute"] and not match["half"]:
            continue
        hour = int(match["hour"])
        if match["half"]:
            hour = hour % 12 + (12 if match["half"].lower() == "p" else 0)
        is_definite = bool(match["half"]) or hour > 12 or match["hour"].startswith("0")
        times.append(_Time(hour * 60 + int(match["minute"] or 0), is_definite, match.span()))
    return times
