"""Template tags that tie the editor's fields to their problems."""

from django import template
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString

from grader.web.editor_problems import EditorProblem

register = template.Library()


@register.simple_tag(takes_context=True)
def field_state(context: template.Context, field: str) -> SafeString:
    """The attributes of a field that has a problem, or that the last button leads to."""
    attributes: dict[str, str | bool] = {"autofocus": context["draft"].focus == field}
    if _problem_of(context, field):
        attributes |= {"aria-invalid": "true", "aria-describedby": f"{field}-problem"}
    return flatatt(attributes)


@register.simple_tag(takes_context=True)
def field_problem(context: template.Context, field: str) -> str:
    problem = _problem_of(context, field)
    return format_html('<p class="problem" id="{}-problem">{}</p>', field, problem.message) if problem else ""


def _problem_of(context: template.Context, field: str) -> EditorProblem | None:
    return next((problem for problem in context["problems"] if problem.field == field), None)
