"""Work in other languages than English: getting the multilingual model, and catching up once it is here."""

from collections.abc import Sequence

from grader.engine.grading import shared_engine
from grader.engine.languages import ENGLISH, MIXED
from grader.engine.reasons import Code
from grader.engine.results import Caution, Grade
from grader.engine.rubric import Kind, Question
from grader.engine.text.language import language_of
from grader.models import BackgroundTask, Item
from grader.services import versions
from grader.services.downloads import requesting
from grader.services.downloads.catalogue import MODELS, MULTILINGUAL
from grader.services.languages import regrading, trust, unread
from grader.services.queue import background_tasks
from grader.services.work.rescoring import labeller_for


def has_model() -> bool:
    return MODELS[MULTILINGUAL].model.installed()


def ask_for_model(question: Question, answers: Sequence[str] = ()) -> None:
    if not has_model() and shared_engine().needs_multilingual(question, answers):
        requesting.ask_for(MULTILINGUAL)


def wait_for_model(question: Question, answers: Sequence[str]) -> None:
    """An English question does not wait for the sake of a foreign answer. That one is graded again later."""
    if not has_model() and shared_engine().needs_multilingual(question, ()):
        requesting.wait_for(MULTILINGUAL)
    else:
        ask_for_model(question, answers)


def is_trusted(item: Item, question: Question) -> bool:
    return trust.of_item(item, language_of(question)).is_earned


def language_read(question: Question, grade: Grade) -> str:
    """That in which the multilingual model reads the answer. Empty where the English one does."""
    if any(warning.code in unread.MIXED_CODES for warning in grade.warnings):
        return MIXED
    language = language_of(question)
    return "" if language == ENGLISH else language


def tests_language(question: Question, grade: Grade) -> bool:
    """Whether the mark rests on prose in an untried language, and would otherwise stand unreviewed."""
    language = language_of(question)
    if not trust.is_untried(language) or not grade.belief:
        return False
    if any(warning.code is not Code.UNTRIED_LANGUAGE for warning in grade.warnings):
        return False
    if not any(point.kind is Kind.PROSE for point in grade.best_reference.main_points):
        return False
    # The warning has replaced the grade's own caution.
    choice = labeller_for(question, grade.best_reference, language).point_by_point(grade.belief.facets)
    return choice.caution > Caution.STANDARD


def reread(task: BackgroundTask) -> None:
    """Queues those of an item's answers that were graded without the model, and that it can read."""
    item = Item.objects.select_related("rubric__question").filter(pk=task.target).first()
    if not item or not has_model():
        background_tasks.finish(task)
        return
    texts = dict(unread.candidates().filter(item=item).values_list("pk", "text"))
    question = item.rubric.to_engine()
    versions.store_language(item.rubric, language_of(question))  # An earlier release noted none.
    engine = shared_engine()
    readable = []
    if engine.needs_multilingual(question, list(texts.values())):
        readable = [pk for pk, text in texts.items() if engine.needs_multilingual(question, [text])]
    regrading.grade_again(item.responses.filter(pk__in=readable))
    background_tasks.finish(task)
