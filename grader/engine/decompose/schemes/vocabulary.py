"""The words that schemes use about answers in general, which say nothing of a subject."""

import re

EXAMPLES = r"(?:e\.g\.?|eg\b\.?|for example|for instance|such as\b)[,:]?"
# "Explains why it is useful" says what an answer does, where "explains that …" goes on to give one.
DESCRIBES_A_TASK = re.compile(
    r"(?:\w+ly )?(?:(?:explains|describes|discusses|outlines|states|names|identifies|evaluates"
    r"|analy[sz]es|justifies|demonstrates|picks|chooses|cites) "
    r"(?:why|how|what|whether|one|both|two|three|all|some|at least|the (?:two|three|four)"
    r"|an? (?:\w+ )?(?:reason|example|way|position|claim|understanding))\b"
    r"|(?:mentions|states|names|says) .{0,40}\bonly\b)",
    re.I,
)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


GRAMMAR = _words(
    """a an the of to for from in on at by with and or as is are be been was were it its this that these
    those their they them which what how why there each any all both other others such also so than then per
    up may can will should would could has have had do does s eg e g etc one two three four five six more
    less some into about but not no only very below above here between following"""
)
# What a criterion calls a good answer, and the parts of one.
QUALITIES = _words(
    """valid correct correctly accurate accurately clear clearly relevant suitable appropriate sensible
    reasonable acceptable plausible vague partial partially full fully complete incomplete basic simple
    detailed developed good sound limited precise specific named different separate distinct supporting
    supported further additional linked logical overall final own right wrong incorrect well thorough
    adequate brief general weak strong coherent convincing minimal several arguable textual
    substantiated reasoned"""
)
PARTS = _words(
    """answer response point idea reason example explanation description definition statement evidence piece
    development detail judgement judgment conclusion opinion view viewpoint position stance side argument
    claim thesis identification application analysis evaluation knowledge understanding justification
    elaboration expansion comparison difference similarity advantage disadvantage factor way feature element
    item bullet line step stage method working calculation substitution formula equation value unit spelling
    grammar punctuation terminology communication quality quotation quote reference use name term suggestion
    alternative fact comment content part list benefit drawback cause consequence effect information attempt
    link context number result strength weakness limitation"""
)
# What a scheme says about the form of an exact answer.
FORMS = _words(
    """units unit fraction fractions decimal decimals percentage percentages ratio equivalent equivalents
    form day month year date surname forename spelling spellings spelt spelled capitals capital case letter
    letters symbol symbols formula formulae formulas species balancing balanced multiples order words
    figures digits sign rounding rounded simplified unsimplified working independent otherwise substitution
    conversion rearrangement rearranging products reactants significant sf dp places charge charges accent
    accents extras extra indep independently brackets notation subscripts article abbreviation abbreviations
    tolerance trailing zeros"""
)
_MARKING = _words(
    """mark marks mk mks pt pts credit credited award awarded give given allow allowed accept accepted
    ignore include includes including included made provided listed shown stated identified described
    explained identifying stating describing explaining giving naming developing making showing using
    providing identify state describe explain develop provides gives states shows possible key needed
    required max maximum total question student candidate worth available used support supports exhaustive
    need needs necessary optional enough sufficient fine ok alone just missing omitted seen written must if
    least matching sides without score scores criteria criterion gets get earns nothing 0 either them first
    second tolerate condone fuss don t too essential expected requires require insist penalise matter
    matters sensitive insensitive implied anywhere even asked applies apply numerical exact"""
)
# Few answers have these, and few criteria lack them.
_OF_CRITERIA = _words(
    """valid correct correctly relevant suitable appropriate sensible reasonable acceptable plausible vague
    matching supporting linked answer answers responses reason reasons reasoning example examples
    explanation justification justified development judgement judgment conclusion recommendation criteria
    thesis evidence identifies explains describes develops mentions"""
)
# An annotation has one of these. A noun alone, as in "cell (unit)", may be part of the answer.
_OF_ANNOTATIONS = _words(
    """must needed required necessary optional enough sufficient fine ok acceptable accepted allowed
    essential tolerate condone final answer working indep independent order extras shown seen stated
    spelling mark marks sensitive insensitive asked correct"""
)


def plain_words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def is_part(word: str) -> bool:
    return word in PARTS or word.removesuffix("s") in PARTS or word.removesuffix("ies") + "y" in PARTS


def own_words(text: str) -> list[str]:
    """The text's words that belong to a subject, and not to grammar or to marking."""
    words = []
    for word in plain_words(text):
        if word not in GRAMMAR and word not in QUALITIES and word not in _MARKING and not is_part(word):
            words.append(word)
    return words


def is_about_form(text: str) -> bool:
    """As "unit not required" and "day, month and year all needed" are."""
    words = plain_words(text)
    return len(words) > 1 and bool(FORMS.intersection(words)) and FORMS.issuperset(own_words(text))


def is_annotation(text: str) -> bool:
    """As "surname is enough" and "with or without working" are, beside an exact answer."""
    return bool(_OF_ANNOTATIONS.intersection(plain_words(text))) and FORMS.issuperset(own_words(text))


def is_mostly_marking(text: str, question: str) -> bool:
    """Whether it is in a marker's vocabulary, with at most a third of its words from elsewhere."""
    words = [word for word in plain_words(text) if word not in GRAMMAR and not word.isdigit()]
    if not _OF_CRITERIA.intersection(words):
        return False
    asked = stems(question)
    of_subject = [word for word in own_words(text) if word not in _OF_CRITERIA and not word.isdigit()]
    unasked = [word for word in of_subject if not stems(word) <= asked]
    return (
        len(unasked) * 3 <= len(words) and len(of_subject) * 2 <= len(words) and not re.search(r"\d\d", text)
    )


def stems(text: str) -> set[str]:
    """Rough, but enough to tell which point a line of guidance is about."""
    return {word.removesuffix("s")[:5] for word in plain_words(text) if word not in GRAMMAR}


def is_criterion(text: str, question: str) -> bool:
    """Whether it describes an answer ("a clear judgement", "a valid cause of the war") and gives none."""
    words = plain_words(text)
    if is_mostly_marking(text, question) or DESCRIBES_A_TASK.match(text):
        return True
    if not any(word in QUALITIES or word in FORMS or is_part(word) for word in words):
        return False
    of_subject = [word for word in own_words(text) if word not in FORMS]
    if not of_subject:
        return True
    opening = next(word for word in words if word not in GRAMMAR)
    describes = opening in QUALITIES or opening in _MARKING or is_part(opening)
    return describes and stems(" ".join(of_subject)) <= stems(question)
