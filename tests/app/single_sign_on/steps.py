import re

import requests
from django.contrib.auth import get_user
from django.test import Client

from tests.app.forms import Form

SITE = "http://127.0.0.1:8000"  # Nothing is sent there: the test client plays the browser.
DISCOVERY = "/.well-known/openid-configuration"
ANN = {"email": "ann@school.example", "email_verified": True, "name": "Ann Sample"}


def admin_form(console, name):
    return Form(console, console.get("/single-sign-on/"), f"form#{name}")


def leave(browser, page="/login/"):
    """Presses the page's button for the provider."""
    form = Form(browser, browser.get(page, follow=True), "form#provider")
    target = form.form.get("action") or form.reply.request["PATH_INFO"]
    return form.show(browser.post(target, form.fields() | {"action": "provider"}, follow=True))


def way_back(provider, left, subject="ann", claims=ANN, **pressed):
    """Logs in at the provider, and returns the path that it sends the browser back to."""
    provider.set_claims(subject, **claims)
    address = left.soup.select_one("#onward")["href"]
    reply = requests.post(address, {"sub": subject} | pressed, allow_redirects=False)
    return reply.headers["Location"].removeprefix(SITE)


def arrive(browser, path):
    return Form(browser, browser.get(path, follow=True))


def sign_in(provider, subject="ann", claims=ANN, browser=None, page="/login/"):
    browser = browser or Client()
    return arrive(browser, way_back(provider, leave(browser, page), subject, claims))


def who(browser):
    return get_user(browser).username


def invitation(console, person):
    return re.search(r"/welcome/[^\"]+", console.post(f"/people/{person.pk}/link/").text)[0]
