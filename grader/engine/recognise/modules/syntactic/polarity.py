"""Whether a word stands in a denied clause."""

from grader.engine.text.parse import Parse, Word

_DENYING_ARGUMENTS = frozenset({"no", "none", "nothing", "nobody", "neither"})
_DENYING_ADVERBS = frozenset({"not", "never"})


def negated(parse: Parse, word: Word) -> bool:
    for above in parse.lineage(word):
        if above.lemma == "without" or _denied(parse, above):
            return True
        if above.pos in ("VERB", "AUX") and above.dep not in ("xcomp", "amod"):
            break  # The head of the word's own clause.
    return False


def _denied(parse: Parse, word: Word) -> bool:
    for child in parse.children(word):
        if child.dep == "neg" or child.lemma in _DENYING_ADVERBS:
            following = parse.words[child.index + 1 : child.index + 2]
            if not (following and following[0].form in ("only", "just")):
                return True
        elif child.dep in ("det", "nsubj", "nsubjpass", "dobj", "attr"):
            parts = (child, *parse.children(child, "det"))
            if any(part.form in _DENYING_ARGUMENTS for part in parts):
                return True
    return False
