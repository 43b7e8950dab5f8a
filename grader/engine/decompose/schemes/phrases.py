"""The phrases that instructions are made of. A group named `n` or `again` holds a phrase's number."""

from grader.engine.decompose.schemes.marks import AMOUNT, COUNT, FIGURE, MARKS
from grader.engine.decompose.schemes.outline import Says

MAX = r"max(?:imum)?\b\.?"
VALID = (
    r"(?:valid|reasonable|sensible|suitable|appropriate|relevant|plausible|acceptable|creditworthy|logical)"
)
_N = rf"[(\[]?(?P<n>{AMOUNT})[)\]]?(?: ?{MARKS})?[)\]]?"
_ONE_AND_ONE = r"[(\[]?1 ?\+ ?1[)\]]?"
_RIGHT_ANSWER = r"(?:correct|right) (?:final |numerical )?answer"
_OF_A_LIST = r"(?=:| the following| these|$)"

# Where two overlap, the earlier one wins.
PHRASES = {
    Says.DEVELOPED: [
        rf"(?P<pairs>{COUNT}) ?[x×] ?{_ONE_AND_ONE}|{_ONE_AND_ONE} ?[x×] ?(?P<again>{COUNT})",
        rf"{MAX} (?:of )?{_N} (?:if|for|without|where) [\w ]{{0,50}}(?:develop|expla|list)\w*",
        r"(?:a |\d )?(?:further|second|additional|extra|another) (?:\[?1\]? )?(?:marks? )?for",
        rf"^{_ONE_AND_ONE}$|second mark must (?:develop|explain|be linked to|link to) the first",
    ],
    Says.TIMES: [
        rf"(?P<each>1) ?[x×] ?(?P<n>{COUNT}) ?= ?(?P=n)$",
        rf"(?P<n>{COUNT}) ?[x×@] ?(?P<each>{FIGURE})(?= ?(?:{MARKS}|\)|$|=))(?: ?= ?\d+)?",
        r"^(?P<n>\d)\((?P<each>1)\)$",
    ],
    Says.RESULT_IMPLIES: [
        rf"{_RIGHT_ANSWER}[\w ,]{{0,50}}(?:scores|gains|gets|earns|implies|=|: award) .{{1,30}}",
        rf"^(?:award |give )?full (?:marks|credit) for (?:the |a )?{_RIGHT_ANSWER}$",
        rf"(?:award |give |allow )?(?:full|both|all|{AMOUNT}) (?:marks|credit) for (?:the |a )?"
        rf"{_RIGHT_ANSWER},? (?:with|without|alone|only|on its own|even|by)[\w ]{{0,30}}",
        r"^(?:first )?check (?:the )?answer(?: on (?:the )?answer line| first)?$",
        r"^(?:correct )?answer (?:only|alone):? (?:scores |gets |= )?(?:full|both|all) marks",
    ],
    Says.NEEDS_WORKING: [r"working must be (?:shown|seen)|must show (?:their |all )?working"],
    Says.EACH: [
        rf"{_N} (?:for |per )?(?:each|every|per|apiece)\b(?: row| box| tick)?",
        r"\b(?P<n>a) (?:mark|point) (?:for )?(?:each|per|apiece)\b",
        rf"each\b[\w ]{{0,30}}?(?:=|:|is worth|worth|scores|gains|earns) {_N}",
    ],
    Says.NEEDED: [
        rf"^{MAX} (?:of )?(?P<n>{COUNT}) (?!{MARKS}|if|for|from|in|per|each)[a-z]+s$",
        rf"\b(?:any|at least) (?P<n>{COUNT})",
        rf"^(?P<n>{COUNT}) (?:\w+ )?(?:needed|required)(?: for full marks)?$",
        rf"^(?:learners?|candidates?|students?) (?:must|should) (?:identify|give|list|name) (?P<n>{COUNT})$",
        rf"\b(?P<n>{COUNT}) (?:\w+ ){{0,2}}(?:from|of){_OF_A_LIST}",
    ],
    Says.MOST: [
        rf"(?:(?:up )?to )?(?:a )?{MAX}(?: marks?| of|:| =)* ?{_N}|up to (?P<again>{AMOUNT}) {MARKS}",
        rf"{_N} {MAX}",
    ],
    Says.MOST_IF_MORE: [rf"up to {_N}"],
    Says.TOTAL: [
        rf"(?:for a )?total(?: marks?| for (?:this )?question(?: \d+)?)?(?: is| of|:| ?=)? ?{_N}",
        rf"^(?:(?:allow|rubric) )?(?P<n>{AMOUNT}) ?{MARKS}(?: in)?(?: total)?$",
    ],
    Says.BY_HAND: [
        r"mark(?:ed)? (?:it |this )?(?:by hand|manually|holistically)",
        r"(?:teacher|professional)'?s? (?:judge?ment|discretion)",
    ],
    Says.IS_OPEN: [
        rf"\b(?:any other|other|any|anything|all|alternative) (?:other )?(?:{VALID}|correct|well[- ]\w+)",
        rf"\bAVP\b|each {VALID}|others (?:are )?possible|^open[- ]ended",
        r"not (?:an? )?(?:exhaustive|checklist|prescriptive)|(?:but )?(?:are |is )?not limited to",
        r"(?:answers|responses) (?:will|may) vary|indicative (?:content|points)",
        r"^look for other|(?:candidates|students) (?:may|can) agree or disagree|no (?:one )?right answer",
        r"(?:any|either) (?:position|view|opinion|option|choice) (?:is acceptable|can \w+ full marks)",
        r"use your (?:own )?judge?ment",
        r"either (?:view|side|position|opinion|conclusion)|either \w+ may be chosen",
    ],
    Says.HAS_CHOICE: [
        r"(?:possible|acceptable|suggested|example|creditworthy) (?:\w+ )?"
        r"(?:answers|responses|points|content|\w+s(?=:))",
        r"(?:answers?|responses?|points|candidates|students) (?:may|might|could|can) (?:include|refer to)",
        r"^(?:examples?|e\.?g\.?)(?: include)?:?$|any of\b",
    ],
    Says.REVERSIBLE: [r"\b(?:ora|(?:or )?(?:the )?(?:reverse arguments?|converse|vice versa))\b"],
    Says.ORDERED: [
        r"(?:must be )?in (?:this|that|the correct|the right|correct) (?:order|sequence)",
        r"order (?:matters|must be correct)",
    ],
    Says.UNORDERED: [
        r"(?:in )?(?:any|either) order|order (?:does not|doesn't) matter|order is not important"
    ],
    Says.NEEDS_ALL: [
        rf"(?:both|all(?: {COUNT})?)(?: \w+){{0,2}} (?:needed|required)",
        rf"(?:needs?|must have) (?:both|all(?: {COUNT})?)",
    ],
    # What the grader does anyway, and titles.
    Says.REMARK: [
        r"\b(?:owtte|ecf|e\.c\.f|isw|error carried forward|follow[- ]through|AO\d[ab]?)\b(?: ?= ?\d+)?",
        r"(?:phonetic(?:ally)?|minor|incorrect|recognisable|close) (?:correct )?(?:mis-?)?spell\w+",
        r"mis-?spell\w+|spelling (?:errors|mistakes)|equivalent (?:wording|answers?|phrasing)",
        r"(?:ignore|do not penali[sz]e) (?:\w+ ){0,2}(?:spelling|capital\w*|case|grammar)",
        r"do not (?:deduct|take off) marks for .*|(?:exact )?wording (?:need not match|may (?:vary|differ))",
        r"^(?-i:[A-H]) is (?:not correct|incorrect|wrong)\b.*",  # Why a distractor is one.
        r"^spelling (?:does not|doesn't) (?:matter|count)$|^be (?:generous|lenient)(?: with \w+)?$",
        r"^spelling (?:must|should) not be confus\w+ with .*",
        r"^no half marks$|^(?:must|should) (?:mention|include):$",
        r"^(?:examiner|marker)'?s?'? (?:comment|report)s?:.*|^AC ?\d[\d.]*$|^answer key(?: [-–—] .*)?$",
        r"^(?:mark(?:ing)? (?:scheme|guide\w*|points|criteria)|rubric|memo(?:randum)?|solution|n\.?b|note"
        r"|(?:additional )?guidance|scoring(?: \w+)?|point mark|(?:value|content) points|looking for"
        r"|success criteria|checklist|marking details|(?:expected|suggested) responses?"
        r"|(?:the )?(?:model |correct |expected )?answers?|sample(?: answer)?"
        r"|key(?: elements| points| ideas)?):?$",
    ],
}
