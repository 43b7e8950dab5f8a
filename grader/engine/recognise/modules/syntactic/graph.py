"""Every link between two words that a parse states, or that a meaning-preserving rewrite of it would."""

from collections import defaultdict

from grader.engine.recognise.modules.syntactic.proof import Operation
from grader.engine.text.parse import Parse, Word

# The roles in which a word can depend on another. Any preposition is a role too.
SUBJECT = "subject"
OBJECT = "object"
MODIFIER = "modifier"
PREDICATE = "predicate"
CLAUSE = "clause"
OF = "of"
_ROLES = {
    **dict.fromkeys(("nsubj", "csubj"), SUBJECT),
    **dict.fromkeys(("dobj", "dative", "pobj", "pcomp"), OBJECT),
    **dict.fromkeys(("attr", "acomp", "oprd"), PREDICATE),
    **dict.fromkeys(("advcl", "ccomp", "xcomp", "acl", "relcl", "conj", "parataxis"), CLAUSE),
}
NOUNS = ("NOUN", "PROPN")
VERBS = ("VERB", "AUX")
_SINGULAR_PRONOUNS = frozenset({"it", "its", "he", "him", "his", "she", "her", "this", "that"})
_PLURAL_PRONOUNS = frozenset({"they", "them", "their", "these", "those"})
_ANTECEDENTS_TRIED = 3
_FARTHEST_ANTECEDENT = 40  # Words before the pronoun.

Rewrites = tuple[Operation, ...]


def is_pronoun(word: Word) -> bool:
    return word.pos == "PRON" and word.tag != "WDT" and word.form in _SINGULAR_PRONOUNS | _PLURAL_PRONOUNS


def _may_refer_to(pronoun: Word, noun: Word) -> bool:
    if noun.pos not in NOUNS or noun.dep == "compound":
        return False
    if noun.head == pronoun.head:
        return False  # In "muscles move them", "them" is something else.
    is_plural = noun.tag.endswith("S")
    return is_plural == (pronoun.form in _PLURAL_PRONOUNS)


class Graph:
    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        # Head -> dependent -> role -> the rewrites that it takes to link them so.
        self._links: dict[int, dict[int, dict[str, Rewrites]]] = defaultdict(dict)
        self._heads: dict[int, set[int]] = defaultdict(set)
        # In this order, each rewrite can build on the links of those before it.
        for rule in (
            self._stated,
            self._relative_clause,
            self._shared_subject,
            self._conjunction,
            self._apposition,
            self._copula,
            self._intransitive,
            self._nominalisation,
            self._pronoun,
        ):
            for word in parse.words:
                rule(word)

    def roles(self, head: Word, dependent: Word) -> dict[str, Rewrites]:
        return self._links[head.index].get(dependent.index, {})

    def dependents(self, head: Word, *wanted: str) -> list[tuple[Word, str, Rewrites]]:
        """Those in the wanted roles, or in any, each with its role and the rewrites that link it."""
        dependents = []
        for index, roles in self._links[head.index].items():
            for role, rewrites in roles.items():
                if not wanted or role in wanted:
                    dependents.append((self.parse.words[index], role, rewrites))
        return dependents

    def _dependent_words(self, head: Word, *wanted: str) -> list[Word]:
        return [word for word, _, _ in self.dependents(head, *wanted)]

    def _link(self, head: Word, role: str, dependent: Word, *rewrites: Operation) -> None:
        if head is not dependent:
            self._links[head.index].setdefault(dependent.index, {}).setdefault(role, rewrites)
            self._heads[dependent.index].add(head.index)

    def _stand_in(self, original: Word, substitute: Word, rewrite: Operation) -> None:
        """Give `substitute` every role that `original` has."""
        for index in sorted(self._heads[original.index]):
            head = self.parse.words[index]
            for role, rewrites in list(self.roles(head, original).items()):
                if role != CLAUSE or original.pos in VERBS:
                    self._link(head, role, substitute, *dict.fromkeys((*rewrites, rewrite)))

    def _stated(self, word: Word) -> None:
        head = self.parse.head(word)
        if word.dep in ("nsubjpass", "csubjpass"):
            self._link(head, OBJECT, word, Operation.PASSIVE)
            return
        self._link(head, _ROLES.get(word.dep, MODIFIER), word)
        if word.dep == "pobj" and head.dep == "agent":
            self._link(self.parse.head(head), SUBJECT, word, Operation.PASSIVE)
        elif word.dep in ("pobj", "pcomp"):  # The preposition itself names the role.
            self._link(self.parse.head(head), head.lemma, word)
            if head.lemma == OF:
                self._link(self.parse.head(head), MODIFIER, word, Operation.GENITIVE)
        elif word.dep in ("poss", "compound"):
            self._link(head, OF, word, Operation.GENITIVE)

    def _relative_clause(self, word: Word) -> None:
        noun = self.parse.head(word)
        if word.dep == "relcl":
            children = self._dependent_words(word)
            pronouns = [child for child in children if child.tag in ("WDT", "WP") or child.form == "that"]
            for pronoun in pronouns:
                self._stand_in(pronoun, noun, Operation.RELATIVE_CLAUSE)
            if not pronouns:  # "the bones muscles move"
                self._link(word, OBJECT, noun, Operation.RELATIVE_CLAUSE)
        elif word.dep in ("acl", "amod") and word.tag in ("VBG", "VBN"):
            self._link(word, SUBJECT if word.tag == "VBG" else OBJECT, noun, Operation.RELATIVE_CLAUSE)

    def _shared_subject(self, word: Word) -> None:
        if word.dep not in ("xcomp", "advcl", "pcomp") or self.parse.children(word, "nsubj", "nsubjpass"):
            return
        governor = next((above for above in self.parse.lineage(word)[1:] if above.pos in VERBS), None)
        if governor is None:
            return
        doers = self._dependent_words(governor, SUBJECT)
        if governor.lemma == "be":  # In "the aim of X is to win", X wins.
            for doer in doers.copy():
                doers += self._dependent_words(doer, OF)
        role = OBJECT if self.parse.children(word, "auxpass") else SUBJECT
        for doer in doers + self.parse.children(governor, "nsubjpass"):
            self._link(word, role, doer, Operation.SHARED_SUBJECT)

    def _conjunction(self, word: Word) -> None:
        if word.dep != "conj":
            return
        first = self.parse.head(word)
        self._stand_in(first, word, Operation.CONJUNCTION)
        if word.pos not in VERBS or self.parse.children(word, "nsubj", "nsubjpass"):
            return
        auxiliaries = self.parse.children(word, "auxpass") + self.parse.children(first, "auxpass")
        role = OBJECT if word.tag == "VBN" and auxiliaries else SUBJECT
        for subject in self.parse.children(first, "nsubjpass") or self._dependent_words(first, SUBJECT):
            self._link(word, role, subject, Operation.CONJUNCTION)
        if word.index - first.index <= 2:  # "push and pull the box"
            for thing in self.parse.children(word, "dobj"):
                self._link(first, OBJECT, thing, Operation.CONJUNCTION)

    def _apposition(self, word: Word) -> None:
        if word.dep == "appos":
            self._stand_in(self.parse.head(word), word, Operation.APPOSITION)

    def _copula(self, word: Word) -> None:
        descriptions = self.dependents(word) if word.lemma == "be" else self.dependents(word, PREDICATE)
        for subject, _, subject_rewrites in self.dependents(word, SUBJECT):
            for description, role, rewrites in descriptions:
                if role not in (SUBJECT, CLAUSE):
                    steps = dict.fromkeys((*subject_rewrites, *rewrites, Operation.COPULA))
                    self._link(subject, MODIFIER if role == PREDICATE else role, description, *steps)

    def _intransitive(self, word: Word) -> None:
        """ "The ice melts" says of the ice what "heat melts the ice" does."""
        if word.pos == "VERB" and not self.dependents(word, OBJECT, PREDICATE):
            for subject, _, rewrites in self.dependents(word, SUBJECT):
                self._link(word, OBJECT, subject, *rewrites, Operation.INTRANSITIVE)

    def _nominalisation(self, word: Word) -> None:
        if word.pos != "NOUN":
            return
        for owner in self._dependent_words(word, OF):
            self._link(word, OBJECT, owner, Operation.NOMINALISATION)
        if word.dep == "dobj":  # In "X gives protection", X protects.
            for doer, _, rewrites in self.dependents(self.parse.head(word), SUBJECT):
                self._link(word, SUBJECT, doer, *rewrites, Operation.NOMINALISATION)

    def _pronoun(self, word: Word) -> None:
        if not is_pronoun(word):
            return
        earlier_words = self.parse.words[max(0, word.index - _FARTHEST_ANTECEDENT) : word.index]
        antecedents = [noun for noun in earlier_words if _may_refer_to(word, noun)]
        for noun in antecedents[-_ANTECEDENTS_TRIED:]:
            self._stand_in(word, noun, Operation.PRONOUN)
            for description, role, rewrites in self.dependents(word):
                self._link(noun, role, description, *rewrites, Operation.PRONOUN)
