"""What the four modules look for in an answer: a facet for each wording of each point in prose."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from grader.engine.decompose.facets import facet_of
from grader.engine.recognise.neural.prediction import Claims
from grader.engine.rubric import Facet, Kind, Point, Reference
from grader.engine.text.characters import has_letter_or_digit
from grader.engine.text.facet_terms import ParsedFacet
from grader.engine.text.parse import Parse, Parser
from grader.engine.text.statements import as_sentence, derive_statement

LONGEST_STATEMENT = 40  # Words.
MOST_PROBES = 120  # To a reference, beyond one for each point. Each costs time on every answer.


class ProbeRole(Enum):
    EARNS = auto()
    REJECTED = auto()
    IGNORED = auto()


@dataclass(frozen=True)
class Probe:
    parsed: ParsedFacet
    point_id: str  # Empty for what the scheme rejects or ignores as a whole.
    role: ProbeRole = ProbeRole.EARNS


@dataclass(frozen=True)
class Probes:
    """Those of one reference."""

    whole: Parse  # A full answer in prose, without the scheme's notation.
    members: tuple[Probe, ...]

    @property
    def facets(self) -> list[ParsedFacet]:
        return [probe.parsed for probe in self.members]

    @property
    def claims(self) -> Claims:
        return Claims(self.whole.text, tuple(parsed.facet.statement for parsed in self.facets))


def probes_of(question: Parse, reference: Reference, parser: Parser) -> Probes:
    text = next(parser.parse([reference.text]))
    in_prose = [point for point in reference.facets if point.kind is Kind.PROSE]

    def from_statement(wording: str) -> ParsedFacet:
        parse = next(parser.parse([as_sentence(wording)]))
        return ParsedFacet.of(facet_of(question, parse), parse, question)

    members = []
    for point in in_prose:
        if point.w1:
            parsed = _from_terms(point, text, question, parser)
        else:
            parsed = from_statement(_wordings(point)[0])
        members.append(Probe(parsed, point.id))
    for wording, point_id, role in _other_wordings(reference, in_prose)[:MOST_PROBES]:
        if has_letter_or_digit(wording):
            members.append(Probe(from_statement(wording), point_id, role))
    if not all(point.w1 for point in in_prose):
        statements = [probe.parsed.facet.statement for probe in members[: len(in_prose)]]
        text = next(parser.parse([" ".join(statements)]))
    return Probes(text, tuple(members))


def _other_wordings(reference: Reference, in_prose: list[Point]) -> list[tuple[str, str, ProbeRole]]:
    """Each with its point's id and its role. Alternatives come last, so a limit cuts them first."""
    if not in_prose:
        return []
    others = []
    for point in in_prose:
        others += [(wording, point.id, ProbeRole.REJECTED) for wording in point.rejects]
    others += [(wording, "", ProbeRole.REJECTED) for wording in reference.rejects]
    others += [(wording, "", ProbeRole.IGNORED) for wording in reference.ignored]
    for point in in_prose:
        others += [(wording, point.id, ProbeRole.EARNS) for wording in _wordings(point)[1:]]
    return others


def _wordings(point: Point) -> list[str]:
    """A statement of several sentences is looked for by its parts alone, since no answer says it all."""
    is_long = not point.w1 and len(point.statement.split()) > LONGEST_STATEMENT
    return list(point.alternatives if is_long and point.alternatives else point.wordings)


def _from_terms(point: Point, reference: Parse, question: Parse, parser: Parser) -> ParsedFacet:
    facet = Facet(point.w1, point.w2, point.statement, point.w1_at, point.w2_at)
    parsed = ParsedFacet.of(facet, reference, question)
    statement = point.statement or derive_statement(parsed)
    return replace(
        parsed, facet=replace(facet, statement=statement), statement=next(parser.parse([statement]))
    )


def wordings_of(point: Point, probes: Probes) -> list[int]:
    """The positions of the probes that earn the point."""
    positions = []
    for position, probe in enumerate(probes.members):
        if probe.point_id == point.id and probe.role is ProbeRole.EARNS:
            positions.append(position)
    return positions
