"""Following a launch without a browser."""

from collections.abc import Callable
from typing import Any

import requests
from bs4 import BeautifulSoup


def form_in(html: str | bytes) -> tuple[str, dict[str, str]]:
    """The address and the hidden fields of a page's only form."""
    (form,) = BeautifulSoup(html, "html.parser").select("form")
    fields = {str(field["name"]): str(field["value"]) for field in form.select("input[type=hidden]")}
    return str(form.get("action", "")), fields


def signed_launch(link: str, get_from_tool: Callable[[str], Any]) -> tuple[str, dict[str, str]]:
    """The form that the LMS has a browser post. `get_from_tool` keeps cookies, and follows no redirect."""
    login = requests.get(link, allow_redirects=False).headers["Location"]
    auth_url = get_from_tool(login).headers["Location"]
    return form_in(requests.get(auth_url).text)
