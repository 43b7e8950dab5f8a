"""Template tags for the models that are downloaded on first use."""

from typing import Any

from django import template
from django.template.loader import render_to_string

from grader.models import Assignment, Job, State
from grader.services.downloads import progress
from grader.services.downloads.catalogue import MULTILINGUAL
from grader.services.languages import unread

register = template.Library()


@register.simple_tag(takes_context=True)
def download_notice(context: template.Context, name: str, back: str = "", polls: bool = False) -> str:
    """Its progress, or why it failed. `polls` is for a part of a page that is not drawn again by itself.

    Try again is a form that leads `back` there. Without that it is a button for use inside another form.
    """
    notice: dict[str, Any] = {"progress": progress.of(name), "back": back, "polls": polls}
    return render_to_string(f"downloads/{name}.html", notice | {"csrf_token": context.get("csrf_token")})


@register.filter
def lacks_multilingual(assignment: Assignment) -> bool:
    """Whether any of its answers waits for that model, or was guessed at for want of it."""
    download = progress.of(MULTILINGUAL)
    if not (download.is_under_way or download.has_failed):
        return False
    held = Job.objects.filter(item__assignment=assignment, state=State.HELD)
    return held.exists() or unread.has_guesses(assignment)
