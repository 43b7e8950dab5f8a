"""Accepting a review card, as its page would."""

from bs4 import BeautifulSoup


def acceptance(html: str) -> tuple[str, dict[str, list[str]]] | None:
    """The address and the fields to post, or None when the queue is finished."""
    form = BeautifulSoup(html, "html.parser").select_one("form.review")
    if not form:
        return None
    fields = {"action": ["accept"]}
    for field in form.select("input[type=hidden]"):
        fields.setdefault(str(field["name"]), []).append(str(field.get("value", "")))
    return str(form["action"]), fields
