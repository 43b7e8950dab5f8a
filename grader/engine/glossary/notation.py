"""The shapes of a scheme's notation, which each language fills with its own words."""

import re
from collections.abc import Iterator
from functools import cache, partial

from grader.engine.glossary.glossed import Gloss
from grader.engine.glossary.numerals import Numerals
from grader.engine.glossary.rules import WORD_END, Rule, compiled, from_table, replacing, whole
from grader.engine.glossary.word_lists import WordLists

# The grammar sets aside a line that has this word, and never credits it.
TO_THE_MARKER = "moderator"

_AMOUNT = r"(?<![\w.,])(?:\d{1,2}(?:[.,]\d{1,2})?|½)"
_LINE_START = r"^[ \t]*(?:[-–•*] *)?"
_CLAUSE_START = rf"(?:{_LINE_START}|[.;,)\]] +|[;(\[] ?|\s[-–—•] )"
_CLAUSE_END = r"(?= *(?:[.!]? *$|\.?[;)\]]|\. ))"
_CODE = r"(?-i:MP ?\d|[MABP]\d)(?!\w)"
_QUOTED = r"[«„“'\"][^\n«»„“”\"]{1,40}[»“”'\"]"
_WORD = r"[^\W\d][\w'-]*"


@cache
def notation_rules(lists: WordLists) -> list[Rule]:
    words = {name: f"(?:{pattern})" for name, pattern in lists.notation.items()}
    # "La unidad no es necesaria" is a remark before it is a refusal.
    phrases = {english: written for english, written in lists.scheme.items() if " " in english}
    return [
        replacing(r"[«„] ?| ?»|[“”]", '"'),
        replacing(rf"{_LINE_START}(?P<words>{words['answer']}(?= ?:))", "Answer"),
        replacing(rf"{_LINE_START}(?P<words>{words['level']})(?= ?\d)", "Level"),
        replacing(rf"{_LINE_START}{words['level']} ?\d(?P<words> :)", ":"),
        replacing(rf"{_CLAUSE_START}(?P<words>{words['the_statement_is']} )", ""),
        # A key of "incorrecto" refuses nothing.
        replacing(
            rf"\A(?:{words['answer']} ?: )?(?P<words>{lists.words['false']})(?=\.? *(?:\(|\Z))", "false"
        ),
        *_remark_rules(words, lists),
        replacing(
            rf"[✓✔] (?P<words>{words['answer']}|{lists.scheme['response']}|{lists.scheme['result']})$",
            "answer",
        ),
        *_development_rules(words),
        *_mark_rules(words, lists),
        replacing(rf"; (?P<words>{lists.scheme['or equivalent']}|{lists.scheme['or similar']})\.?$", "owtte"),
        # The grammar parts "3 x 4 oe or 12" only after the short form.
        replacing(rf"{whole(lists.scheme['or equivalent'])}(?=,? (?:{lists.values['or']}) )", "oe"),
        replacing(rf"{whole(lists.scheme['or equivalent'])}(?P<words>,) (?:{lists.values['or']}) ", ""),
        # A label says nothing where guidance follows it.
        replacing(rf"^{words['to_the_marker']} ?: {words['ignore']}(?= )", "IGNORE"),
        replacing(rf"^{words['to_the_marker']} ?: {words['do_not_accept']}(?= )", "do not accept"),
        *_choice_rules(words, lists),
        *from_table(phrases),
        replacing(rf"{_CODE} (?P<words>{words['for']})(?= )", "for"),
        replacing(rf"{whole(words['for'])}(?= {_CODE})", "for"),
        *_guidance_rules(words, lists),
        *_unknown_refusals(words, lists),
        *from_table(lists.scheme),
        replacing(rf"(?<=\s)(?-i:{lists.values['or'].upper()})(?=\s)", "OR"),
        replacing(rf"^ *(?P<words>{lists.values['or']}):? *$", "OR"),
        *_cautions(words),
        replacing(r"(?<=[^\W\d]|\)) :", ":"),
    ]


def _marks(words: dict[str, str]) -> str:
    """An abbreviation's full stop is left where it may end a sentence."""
    stop = r"(?:\.(?=[)\]:,;]| (?-i:[a-zà-ÿ])))?"
    # Elsewhere a P is phosphorus, and 2p an orbital.
    letter = rf"p(?=\.? ?[)\]:;,]|\.? *$|\. | (?:{words['for']}|{words['each']}) )"
    return rf"(?: ?{words['marks']}| {letter}|(?<![2-7]){letter}|p(?=\.?[)\]])){stop}(?!\w)"


def _remark_rules(words: dict[str, str], lists: WordLists) -> list[Rule]:
    """What opens a scheme is no remark: "el orden no importa" may be the answer."""
    remark_end = rf"(?:{_CLAUSE_END}|(?=, | [-–—=] | ?:))"
    verbs = whole("|".join(words[name] for name in ("accept", "do_not_accept", "reject", "ignore")))
    rules = []
    for english, written in lists.remarks.items():
        rules.append(replacing(rf"{_CLAUSE_START}(?<!\A)(?P<words>{written}){remark_end}", english))
    for english, written in lists.targets.items():
        rules.append(replacing(rf"{verbs}[^\n]{{1,80}}? (?P<words>{written}){_CLAUSE_END}", english))
    # Without the quotes, "aceptar transporte por difusión" is one wording.
    rules.append(replacing(rf"{verbs} {_QUOTED} (?P<words>{words['for']}) {_QUOTED}{_CLAUSE_END}", "for"))
    return rules


def _development_rules(words: dict[str, str]) -> list[Rule]:
    """One mark for a point, and another for developing it."""
    one = rf"(?<!\w)(?:1|{words['one']}|een|un|um)"
    further = rf"{one} (?:{words['further']} {words['marks']}|{words['marks']} {words['further']})"
    return [
        replacing(
            rf"^(?:{words['award']} )?{words['each_before']} {_WORD},? (?:{words['award']} )?(?=.*{further})",
            "",
        ),
        replacing(rf"{further} {words['for']}{WORD_END}", "1 further mark for"),
        replacing(
            rf"{words['marks']} {words['for']} [^\n.]{{1,40}}?(?:,| \w{{1,3}}) (?P<words>{words['another']} "
            rf"{words['for']}){WORD_END}",
            "1 for",
        ),
        replacing(r"\([^\W\d]\)(?=\(1\))", "(d)"),
        replacing(rf"\(1\),? (?P<words>{words['which']})(?= \w)", "which"),
    ]


def _mark_rules(words: dict[str, str], lists: WordLists) -> list[Rule]:
    counted = f"{lists.scheme['reasons']}|{lists.scheme['ideas']}"
    marks = _marks(words)
    worth = rf"(?P<amount>{_AMOUNT}|(?<!\w){words['one']}|(?<!\w){words['half']}){marks}"
    in_figures = rf"(?P<amount>{_AMOUNT}){marks}"
    in_marks = partial(_in_marks, compiled(words["half"]))
    what_for = rf"(?:{words['for']}|{words['each']}|{words['most_after']})(?!\w)"
    leads_a_line = rf"(?P<amount>{_AMOUNT})(?:{marks}|(?<![2-7])p\b|{words['bare_p']}\b)\.?"
    return [
        # "je 1 Punkt", "pro Nennung 1 Punkt"
        replacing(
            rf"{_CLAUSE_START}(?P<words>{words['each_before']}(?: {_WORD}){{0,5}}(?:,| ?:)? {worth})",
            partial(in_marks, "{} each"),
        ),
        replacing(rf"{worth} (?P<words>{words['each']}){WORD_END}", "each"),
        replacing(rf"{worth}(?P<words>,? {words['for']} {words['saying']}){WORD_END}", " for stating that"),
        replacing(rf"{worth} (?P<words>{words['for']}){WORD_END}", "for"),
        replacing(rf"{worth},? (?P<words>{words['most_after']}){WORD_END}", "max"),
        replacing(rf"{whole(words['most'])}(?=:? ?(?:{in_figures}|{_AMOUNT}(?:{_CLAUSE_END}|:)))", "max"),
        replacing(rf"{_CLAUSE_START}(?P<words>{words['most']})(?= \d (?:{counted})\.?$)", "max"),
        replacing(
            rf"{_CLAUSE_START}(?P<words>(?P<count>\d) (?:{counted}) {words['most_after']})", r"any \g<count>"
        ),
        # "(punti 2)"
        replacing(
            rf"(?:\(| [-–—] )(?P<words>{words['marks_first']} (?P<amount>{_AMOUNT}))(?=\)|\.?$)",
            partial(in_marks, "{}"),
        ),
        replacing(rf"{whole(words['total'])}:? (?P<amount>{_AMOUNT}) *$", partial(in_marks, "total {}")),
        replacing(rf"{whole(words['total'])}(?=:? ?{_AMOUNT})", "total"),
        replacing(rf"{_CLAUSE_START}(?P<words>(?:{words['award']}|{words['accept']}) )(?={worth})", ""),
        replacing(
            rf"{words['accept']}[^\n]{{1,80}} (?P<words>(?:{words['for']}|con|com|avec) {in_figures})",
            partial(in_marks, "for {}"),
        ),
        # "La recta pasa por 2 puntos" is left as it is.
        replacing(rf"(?<=[^\W\d] )(?:{words['for']}|{words['each']}) [2-9] {words['marks']}", r"\g<0>"),
        # "1p Glucose"
        replacing(
            rf"{_LINE_START}(?P<words>{leads_a_line})(?= (?!{what_for})[\w(])", partial(in_marks, "{} for")
        ),
        replacing(rf"(?<=[^\W\d]{{2}} )(?P<amount>{_AMOUNT}){words['bare_p']}$", partial(in_marks, "{}")),
        replacing(in_figures, partial(in_marks, "{}")),
        # Elsewhere "un punto" may be a point on a line.
        replacing(
            rf"{_CLAUSE_START}(?:{words['award']} )?(?P<words>{worth})(?=[)\]]| ?:| {what_for})",
            partial(in_marks, "{}"),
        ),
    ]


def _in_marks(half: re.Pattern[str], template: str, match: re.Match[str]) -> str:
    amount = re.sub(r"[.,]0+$", "", match["amount"]).replace(",", ".")
    if amount[0].isalpha():
        amount = "0.5" if half.fullmatch(amount) else "1"
    return template.format("1 mark" if amount == "1" else f"{amount} marks")


def _choice_rules(words: dict[str, str], lists: WordLists) -> list[Rule]:
    counts = "|".join(lists.numerals["small"].split()[1:11]).replace("/", "|")
    any_count = words["any_count"].replace("COUNT", rf"(?:[1-9]|{counts})")
    valid = rf"{words['any']} (?:{_WORD} ){{0,3}}{words['valid']}(?: {words['thing']})?"
    return [
        replacing(whole(rf"{any_count}(?: {words['from']})?"), partial(_any_count, Numerals(lists))),
        replacing(whole(rf"{words['any_of']}(?: {words['from']})?(?= ?:)"), "any 1 from"),
        replacing(whole(rf"{valid}(?: {words['are_possible']})?"), "any other valid answer"),
    ]


def _any_count(numerals: Numerals, match: re.Match[str]) -> str:
    digit = re.search(r"\d", match[0])
    in_words = [str(numeral.value) for numeral in numerals.find(match[0])]
    return f"any {digit[0] if digit else [*in_words, '1'][0]} from"


def _guidance_rules(words: dict[str, str], lists: WordLists) -> list[Rule]:
    refused = f"(?:{words['do_not_accept']}|{words['is_rejected']})"
    leads = r"(?= ?:| [^\s)])"
    but = f"(?:{lists.words['but']})"
    few_words = rf"{_WORD}(?: {_WORD}){{0,2}}"
    return [
        # A heading over a list of wrong answers.
        replacing(rf"^(?P<words>(?:{_WORD} ){{0,3}}{refused}(?: {_WORD}){{0,3}})(?= ?: *$)", "do not accept"),
        _verdict_last(refused, "do not accept ", ""),
        _verdict_last(words["is_ignored"], "IGNORE ", ""),
        _verdict_last(words["is_accepted"], "ACCEPT ", ","),
        replacing(rf"{_CLAUSE_START}(?P<words>{words['do_not_accept']}){leads}", "do not accept"),
        replacing(rf"{_CLAUSE_START}(?P<words>{words['is_rejected']})(?= ?:)", "do not accept"),
        replacing(rf"{_CLAUSE_START}(?P<words>{words['reject']}){leads}", "reject"),
        replacing(rf"{_CLAUSE_START}(?P<words>{words['ignore']}){leads}", "IGNORE"),
        replacing(rf"{_CLAUSE_START}(?P<words>{words['is_ignored']})(?= ?:)", "IGNORE"),
        replacing(rf"{_CLAUSE_START}(?P<words>{words['accept']}){leads}", "accept"),
        replacing(rf"{_CLAUSE_START}(?P<words>{words['is_accepted']})(?= ?:)", "accept"),
        replacing(
            rf"{_CLAUSE_START}(?P<words>(?-i:{words['not'].upper()}))(?= [«„“'\"]? ?[^\W\d]{{2}})", "NOT"
        ),
        # "No: p. ej. …" lists the reasons for a view.
        replacing(rf"{_CLAUSE_START}(?P<words>{words['not']})(?= ?:(?! (?:{lists.scheme['e.g.']})))", "NOT"),
        # "Mitose, nicht aber Meiose"
        replacing(
            rf"{_LINE_START}{few_words}, (?P<words>(?:{but} )?{words['not']}(?: {but})?) {few_words}\.?$",
            "NOT",
        ),
    ]


def _verdict_last(verdict: str, english: str, stops: str) -> Rule:
    """In "Meiose nicht akzeptieren" the verb moves to the front. `stops` cannot be part of its wording."""
    wording = rf"[^\s;:()•*{stops}-](?:(?!\. )[^\n;:(){stops}]|,(?=\d)){{0,80}}?"
    ending = rf"(?: ?[:,]| [-–—=→])? {verdict}| \({verdict}\)"
    pattern = compiled(rf"{_CLAUSE_START}(?P<wording>{wording})(?P<verdict>{ending}){_CLAUSE_END}")
    return partial(_moved_to_front, pattern, english)


def _moved_to_front(pattern: re.Pattern[str], english: str, text: str) -> Iterator[list[Gloss]]:
    for match in pattern.finditer(text):
        start = match.start("wording")
        yield [Gloss((start, start), english, (start, match.end())), Gloss(match.span("verdict"), "")]


def _cautions(words: dict[str, str]) -> list[Rule]:
    """What is left of a marker's words was not understood."""
    leftovers = [words[name] for name in ("do_not_accept", "is_rejected", "is_ignored", "to_the_marker")]
    return [
        replacing(whole("|".join(leftovers)), TO_THE_MARKER),
        replacing(rf"{whole(words['not'])}(?=[^\n:]{{0,40}}: *$)", TO_THE_MARKER),
        # Below the answer, a bare line such as "no meiosis" may be a point or a refusal.
        replacing(rf"(?<=\n){whole(words['not'])}(?=(?: {_WORD}){{1,3}}\.? *$)", TO_THE_MARKER),
        replacing(rf"(?<=\n)(?:{_WORD} ){{1,3}}(?P<words>{words['not']})[.!]? *$", TO_THE_MARKER),
    ]


def _unknown_refusals(words: dict[str, str], lists: WordLists) -> list[Rule]:
    """Below the first line, one that has no marks and sounds like a refusal is left to the teacher."""
    denial = whole("|".join(lists.grammar["denials"].split()))
    known = "|".join(words[name] for name in ("accept", "do_not_accept", "ignore", "is_ignored"))
    judging = whole(words["judging"]) + r"(?! \d)"
    line = r"(?<=\n)(?![^\n]*[(\[][\d½][^\n()]{0,12}[)\]])[^\n]{0,200}?"
    shapes = [
        rf"{line}{denial}(?: [^\s.;]+){{0,4}}? ?(?P<words>{judging})",
        rf"{line}(?P<words>{judging})(?: [^\s.;]+){{0,5}}? {denial}",
        rf"{line}(?P<words>{whole(words['refusing'])})",
        # A heading with a denial, or a denial beside quoted words.
        rf"(?<=\n)(?!.*(?:{known}))(?:{_WORD} ){{0,3}}(?P<words>{denial}) {_WORD}(?: {_WORD}){{0,2}} ?: ",
        rf"(?<=\n)(?!.*(?:{known}))(?=[^\W\d]|[«„“\"])(?=[^\n]*[«„“\"]){line}(?P<words>{denial})",
    ]
    return [replacing(shape, TO_THE_MARKER) for shape in shapes]
