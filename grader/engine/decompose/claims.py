"""Cutting a parsed text into its claims."""

from grader.engine.text.parse import Parse, Word

_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
# These join two claims. "If" and "when" make one claim out of two clauses, and "or" offers a choice.
_CLAIM_JOINERS = frozenset(
    {"because", "since", "so", "while", "whereas", "although", "though", "therefore", "thus"}
)
_JOINTS = ("and", "but", "so", "because", "while", "whereas")
_CONDITIONS = ("if", "when", "unless", "as", "once")
_TENSED = ("VBZ", "VBP", "VBD", "MD")


def claims(reference: Parse, split_lists: bool = True) -> list[list[Word]]:
    asides = _asides(reference)
    heads = [word for word in reference.words if _starts_claim(reference, word, asides)]
    members: dict[Word, list[Word]] = {head: [] for head in heads}
    for word in reference.words:
        owner = next(above for above in reference.lineage(word) if above in members)
        joins = word.form in _CLAIM_JOINERS or (word.form == "that" and word.dep == "mark")
        if word not in asides and not (joins and word.head == owner.index and word.index < owner.index):
            members[owner].append(word)
    parts = []
    for head, words in members.items():
        for clause in _split_at_joints(_borrowed_subject(reference, head) + words):
            if split_lists:
                parts += _split_list(reference, clause)
            else:
                parts.append(clause)
    return parts


def _split_at_joints(claim: list[Word]) -> list[list[Word]]:
    """Cut where the writer's own punctuation joins two full clauses that the parser left as one."""
    if claim and claim[0].form in _CONDITIONS and not any(word.text == ";" for word in claim):
        return [claim]  # The condition governs all that follows.
    for position, word in enumerate(claim[:-1]):
        following = claim[position + 1].form
        joins = (
            word.text == ";"
            or (word.text == "," and following in _JOINTS)
            or (word.form, following) == ("so", "that")
        )
        before = claim[:position]
        after = claim[position + 1 :]
        if following in _JOINTS or following == "that":
            after = after[1:]
        if joins and _is_clause(before) and _is_clause(after):
            return [before, *_split_at_joints(after)]
    return [claim]


def _is_clause(words: list[Word]) -> bool:
    """A noun or pronoun, and later a verb with a tense."""
    has_subject = False
    for word in words:
        if word.tag in _TENSED:
            return has_subject and len(words) >= 3
        if word.pos in ("NOUN", "PROPN", "PRON"):
            has_subject = True
    return False


def _asides(reference: Parse) -> set[Word]:
    """Words in brackets, which explain a term and add no idea."""
    asides: set[Word] = set()
    opened = None
    for word in reference.words:
        if word.text == "(":
            opened = word.index
        elif word.text == ")" and opened is not None:
            asides.update(reference.words[opened : word.index + 1])
            opened = None
    return asides if len(asides) < len(reference.words) else set()


def _starts_claim(reference: Parse, word: Word, asides: set[Word]) -> bool:
    if word.head == word.index:
        return True
    head = reference.head(word)
    if word.pos not in ("VERB", "AUX") or word in asides:
        return False
    if not _starts_claim(reference, head, asides):
        return False
    if word.dep == "conj":
        return not offers_choice(reference, word)
    if word.dep == "ccomp":  # The parser hangs the first half of "A; B" and "A, so B" under the second.
        return word.index < head.index
    markers = reference.children(word, "mark", "advmod")
    return word.dep == "advcl" and any(marker.form in _CLAIM_JOINERS for marker in markers)


def offers_choice(reference: Parse, conjunct: Word) -> bool:
    """True for every member of "A, B or C"."""
    members = [reference.head(conjunct), conjunct, *reference.children(conjunct, "conj")]
    joiners = []
    for member in members:
        joiners += reference.children(member, "cc")
    return any(joiner.form == "or" for joiner in joiners)


def _borrowed_subject(reference: Parse, verb: Word) -> list[Word]:
    """The subject that "boils" lends to "turns" in "water boils and turns into steam"."""
    for above in reference.lineage(verb):
        if subjects := reference.children(above, *_SUBJECTS):
            if above is verb:
                return []
            borrowed = reference.subtree(subjects[0])
            if verb.tag in ("VB", "VBN", "VBG") and not reference.children(verb, "aux", "auxpass"):
                borrowed += reference.children(above, "aux", "auxpass", "neg")
            return borrowed
        if above.dep != "conj":
            break
    return []


def _split_list(reference: Parse, claim: list[Word]) -> list[list[Word]]:
    """One claim for each item where a claim ends in a list: "needs light, water and air"."""
    for first in claim:
        if first.dep not in ("dobj", "attr", "acomp", "pobj", "ROOT") or first.pos in ("VERB", "AUX"):
            continue
        items = [first]
        for item in items:
            items += [other for other in reference.children(item, "conj") if other in claim]
        listed = reference.subtree(first)
        ends_claim = all(word.pos == "PUNCT" for word in claim if word.index > listed[-1].index)
        is_pair = reference.head(first).form in ("between", "of")
        if len(items) > 1 and ends_claim and not is_pair and not offers_choice(reference, items[-1]):
            frame = [word for word in claim if word.index < listed[0].index]
            return [frame + _item(reference, item, claim) for item in items]
    return [claim]


def _item(reference: Parse, head: Word, claim: list[Word]) -> list[Word]:
    """The claim's words under the head, without the rest of the list."""
    excluded: set[Word] = set()
    for other in reference.children(head, "conj", "cc", "preconj", "punct"):
        excluded.update(reference.subtree(other))
    return [word for word in reference.subtree(head) if word in claim and word not in excluded]
