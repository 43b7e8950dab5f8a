"""Offering a teacher the words that many answers share and the scheme lacks."""

import math
from collections import Counter
from dataclasses import dataclass

from grader.engine import rubric as plain
from grader.engine.quotations import quoted_words
from grader.engine.results import Label
from grader.engine.text.spans import Span
from grader.models import DeclinedOffer, Item, Response, User
from grader.services.amending.shared_phrases import Answer, SharedPhrase, shared_phrases
from grader.services.second_reader.masking import Names

MOST_OFFERS = 3
FEWEST_ANSWERS = 4
LEAST_SHARE = 0.1  # Of the answers that are not blank.


@dataclass(frozen=True)
class Offer:
    key: str
    words: str
    answers: int
    credited: int  # Those of them whose marks a teacher raised.
    example: Response
    place: Span  # Of the words in the example.


def offers(item: Item, teacher: User) -> list[Offer]:
    written = item.responses.filter(is_current=True).exclude(text="")
    graded = written.filter(suggestion__reference__rubric=item.rubric)
    responses = {
        response.pk: response
        for response in graded.select_related("suggestion__base", "suggestion__reference", "decision")
    }
    fewest = max(FEWEST_ANSWERS, math.ceil(LEAST_SHARE * written.count()))
    answers = [_answer(response) for response in responses.values() if _lacks_marks(response, item)]
    phrases = shared_phrases(answers, _wordings(item.rubric.to_engine()), fewest)
    if not phrases:
        return []

    declined_offers = DeclinedOffer.objects.filter(question=item.question_id, teacher=teacher)
    declined_keys = set(declined_offers.values_list("key", flat=True))
    taken = [phrase for phrase in phrases if phrase.key in declined_keys]
    names = Names.of_course(item.assignment.course_id)
    chosen = []
    for phrase in phrases:
        if any(phrase.is_like(other) for other in taken):
            continue
        offer = _offer(phrase, responses)
        if not names.find(offer.words):
            chosen.append(offer)
            taken.append(phrase)
        if len(chosen) == MOST_OFFERS:
            break
    return chosen


def decline(item: Item, teacher: User, key: str) -> None:
    declined = DeclinedOffer(question_id=item.question_id, teacher=teacher, key=key)
    DeclinedOffer.objects.bulk_create([declined], ignore_conflicts=True)


def _lacks_marks(response: Response, item: Item) -> bool:
    """By the scheme alone. Where a teacher has agreed with the grader, there is nothing to offer."""
    assert response.suggestion
    graders_score = response.suggestion.original.score
    if response.decision:
        return not response.decision.is_excused and response.decision.score > graders_score
    if response.suggestion.is_remembered:
        return response.suggestion.score > graders_score
    return graders_score < item.rubric.points


def _answer(response: Response) -> Answer:
    assert response.suggestion
    evidence = []
    for finding in response.suggestion.original.facets:
        if finding["label"] == Label.EXPRESSED:
            evidence += finding["evidence"]
    is_credited = response.decision is not None or response.suggestion.is_remembered
    return Answer(response.pk, response.text, evidence, is_credited=is_credited)


def _wordings(question: plain.Question) -> list[str]:
    wordings = [question.text, *(misconception.statement for misconception in question.misconceptions)]
    for reference in question.references:
        wordings += [reference.text, *reference.rejects, *reference.ignored]
        for point in reference.facets:
            wordings += [*point.wordings, *point.rejects, *(wording.text for wording in point.accepted)]
    return [quoted_words(wording) or wording for wording in wordings]


def _offer(phrase: SharedPhrase, responses: dict[int, Response]) -> Offer:
    """In its commonest spelling, and with the shortest answer that has it so."""
    by_length = sorted(phrase.places.values(), key=lambda place: (len(place[0].text), place[0].id))
    spellings = [" ".join(answer.text[start:end].split()) for answer, (start, end) in by_length]
    words = Counter(spellings).most_common(1)[0][0]
    example, place = by_length[spellings.index(words)]
    return Offer(phrase.key, words, len(phrase.places), phrase.credited, responses[example.id], place)
