"""A student's text outlives a lost connection."""

import re

from playwright.sync_api import expect

from tests.examples import RIGHT, answers_file, questions_file
from tests.live.browsing import press
from tests.live.visitor import Visitor


def test_text_typed_without_a_connection_is_kept_and_handed_in_later(tab, product):
    printed = product.serve()
    teacher = Visitor(product.url)
    teacher.sign_up(printed)
    teacher.new_assignment(questions_file())
    teacher.upload(answers_file({"a": ""}))
    teacher.post(f"{teacher.assignment}switch/", {"switch": "open on"})
    link = re.search(r"/s/[\w-]+/", teacher.post("/courses/1/links/").text)[0]
    tab.goto(f"{product.url}{link}1/")
    box = tab.get_by_role("textbox")

    box.fill("The muscles")
    expect(tab.get_by_text("Saved as a draft")).to_be_visible()
    assert product.query("SELECT text FROM grader_answerdraft") == [("The muscles",)]
    tab.route("**/draft/", lambda route: route.abort())
    box.fill(RIGHT)
    press(tab, "Hand in again")
    expect(tab.get_by_text("Not handed in: there is no connection")).to_be_visible()
    tab.goto(f"{product.url}{link}")
    tab.go_back()
    expect(box).to_have_value(RIGHT)

    tab.unroute("**/draft/")
    for status, cause in ((507, "disk is full"), (404, "this link no longer works")):
        tab.route("**/draft/", lambda route, _, status=status: route.fulfill(status=status))
        press(tab, "Hand in again")
        expect(tab.get_by_text(cause)).to_be_visible()
        expect(box).to_have_value(RIGHT)
        tab.unroute("**/draft/")
    press(tab, "Hand in again")
    expect(tab.get_by_text("Your answers are handed in.")).to_be_visible()
    assert product.query("SELECT text FROM grader_response WHERE is_current") == [(RIGHT,)]
    assert RIGHT not in tab.evaluate("JSON.stringify(sessionStorage)")
