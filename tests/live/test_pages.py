from tests.live.accessibility import problems_in
from tests.live.tour import tour


def test_every_page_is_accessible(tab, product):
    problems = []
    for name in tour(tab, product):
        problems += problems_in(tab.main_frame, name)
    assert problems == []
