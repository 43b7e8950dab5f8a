"""Words that speak to whoever is marking. A line that has them is never an idea to credit."""

import re

from grader.engine.decompose.schemes.marks import AMOUNT
from grader.engine.decompose.schemes.vocabulary import DESCRIBES_A_TASK, is_mostly_marking, stems

# In words and signs.
LONGEST_SENTENCE = 250
LONGEST_PROSE = 1300

_WRITER = r"(?:candidates?|students?|learners?|pupils?|answers?|responses?)"
_OF_MARKS = [
    rf"(?:{AMOUNT}|full|both|no|the|this|method|accuracy|extra|bonus|further) ?"
    r"(?:marks|mks?|mark(?= (?:is|for|if|only|can|each|per|off)|[,:]|$))",
    r"marks? (?:(?:is|are|can|should|may) (?:only |not )?(?:be )?)?"
    r"(?:awarded|deducted|withheld|available|lost)",
    r"(?:give|gets?|earns?|loses?|worth|award|score)s? (?:\w+ )?(?:a|the|one|any) mark\b(?! on| of)",
    r"a mark (?:for|each|apiece|per|if)|half marks",
    r"mark (?:the (?:reasoning|first|answer)|only|as (?:in)?correct|holistically)",
    r"(?:loses|negates|cancels|forfeits) (?:the mark|MP|M\d)|[1-9] points? (?:for|if|each)",
    r"(?:partial|full|give|no) credit",
    r"[1-9] (?:each|pts?)(?=[,.]| up to|$)|(?<=\. )\d points?$",
    r"(?-i:MP\d|AO\d|QWC|SPaG|BOD)|ecf",
]
_OF_MARKING = [
    r"examiners?|markers? (?:should|must|may)|moderat(?:or|ion)|team leader|mark(?:ing)? scheme|creditworthy",
    r"list (?:principle|rule)|benefit of (?:the )?doubt|on (?:its|their) merits?",
    r"best[- ]fit (?:approach|mark)",
    r"(?:see|refer to|as per|check) (?:the )?(?:attached|diagram|graph|appendix|annex|table|page|p\.|fig"
    r"|overlay|grid|notes?|above|below|guidance|rubric|exemplar|answer)",
]
_OF_ANSWERS = [
    rf"{_WRITER} (?:must|should|needs? to|(?:is|are) expected)",
    r"(?:candidates?|responses?) (?:may|might|who|that only|which only)|answer may be",
    r"common (?:errors?|mistakes?|misconceptions?)(?=:)|(?:lots|many|most|some) of them will (?:say|put)",
    r"(?:will|should|can) be (?:awarded|credited|accepted|penali[sz]ed)(?= a max| if| for|$)|their own words",
    r"spelling (?:must|should) not",
    r"must be (?:given(?= (?:for|in|as)|\W*$)|stated|seen|shown|mentioned|named|qualified)",
    r"sufficient to (?:give|state|say|name|mention)|too vague|(?:words?|name|answer|this) (?:is|are) enough",
    r"(?:do not|don't|does not|doesn't) (?:count$|fuss)",
]
_ORDERS = (
    r"award|credit (?:only|one|should|can|the)|(?:do not )?penali[sz]e\b|deduct\b|withhold|annotat\w+|cap at"
    r"|tick if|notes?:|n\.?b\b"
    r"|must (?:see|have|mention|state|include|show|refer|be (?:linked|compar|clear|in ))"
)
TO_THE_MARKER = re.compile(
    rf"\b(?:{'|'.join(_OF_MARKS + _OF_MARKING + _OF_ANSWERS)})(?!\w)|(?:^|(?<=[.(] ))(?:{_ORDERS})"
    r"|\[picture\]",  # What a document's reader puts for one.
    re.I,
)

# What is left of a notation that was not read.
_NOTATIONS = (
    r"[✓✔✗✘❌☐]|(?<=\s)\[[a-z]{1,3}\]",  # Ticks, and codes such as [k].
    r"\w \| \w.{0,200} \| |^total\b:?[\d ,]*$",  # A table's rows.
    r"^x ?\d$|^for each\b.{0,20}:|^(?-i:L\d [A-Z])|\bgloss of\b",
    r"[a-z]{3}(?:\. | /|,)[1-4]$|\bscores? [0-4]\b(?![.,]\d| [a-z])",  # Marks at the end of a line.
    r"^accept (?:yes|either|any)\b|\be\.g\.?$",  # An instruction that leads to a list.
    r"^(?:wrong|incorrect|missing|blank)\b.{0,60} = 0$",
)
_NOTATION = re.compile("|".join(_NOTATIONS), re.I)
# A sentence that has one of each speaks of how to mark, unless the question is on that very subject.
_ABOUT_ANSWERS = re.compile(
    r"\b(?:answers?|wording|spelling|vocabulary|grade on|grading|marking|question|criteri(?:on|a)|rubric"
    r"|(?:first|second|third|last) (?:point|mark)"
    r"|(?:if they|students?|pupils?) (?:say|mention|write|put|name))\b",
    re.I,
)
_VERDICT = re.compile(
    r"\b(?:wrong|incorrect|correct|strong|weak|good|full|complete\w*|generous|lenient|strict|subjective|exact"
    r"|accept\w*|allow|fine|ok|zero|enough|only|matters?|expect\w*|look for|credit|points|marks)\b",
    re.I,
)


def is_marker_note(text: str, question: str) -> bool:
    """The last check on words that are about to become an idea to credit."""
    if _NOTATION.search(text) or DESCRIBES_A_TASK.match(text):
        return True
    return any(_speaks_of_marking(sentence, question) for sentence in re.split(r"(?<=[.!?]) ", text))


def _speaks_of_marking(sentence: str, question: str) -> bool:
    subject = _ABOUT_ANSWERS.search(sentence)
    if subject and _VERDICT.search(sentence):
        is_general = subject[0].lower().startswith("answer")  # Any question may say "explain your answer".
        if is_general or not stems(subject[0]) <= stems(question):
            return True
    return len(sentence.split()) > 1 and is_mostly_marking(sentence, "")


def is_garbled(text: str) -> bool:
    """No teacher wrote it as prose, and the parser would take very long over it."""
    lengths = [len(re.findall(r"[^\W_]{1,20}|\S", sentence)) for sentence in re.split(r"[.!?]\s", text)]
    return max(lengths) > LONGEST_SENTENCE or sum(lengths) + len(lengths) > LONGEST_PROSE
