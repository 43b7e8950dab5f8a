import pytest

from grader.errors import InputError
from grader.formats.responses import AmbiguousOption, DateOrder, parse_response_file
from tests.formats.files import csv_file, responses, triples


def attempts(*times):
    return csv_file(["student", "submitted", "Why?"], *(["s1", time, f"at {time}"] for time in times))


def kept(data, **options):
    return [answer for _, _, answer in triples(data, **options)]


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("2026-10-01 09:00:00 UTC", "2026-09-02 09:00:00 UTC"),
        ("2026-09-14T10:00:00Z", "2026-09-14T11:00:00+02:00"),
        ("2026/09/14 1:13:07 PM GMT+2", "2026/09/14 9:13:07 AM GMT+2"),
        ("2026/10/25 2:10:00 AM GMT+1", "2026/10/25 2:50:00 AM GMT+2"),
        ("1 October 2026  9:13 AM", "14 September 2026  9:13 AM"),
        ("1. Oktober 2026  09:13", "14. September 2026  09:13"),
        ("1 de octubre de 2026  09:13", "14 de septiembre de 2026  09:13"),
        ("1 juillet 2026  09:13", "14 juin 2026  09:13"),
        ("1 октября 2026  09:13", "14 сентября 2026  09:13"),
        ("2026年 10月 1日 09:13", "2026年 09月 14日 09:13"),
        ("10/1/2026 9:00", "9/14/2026 9:00"),
        ("1/10/2026 9:00", "14/9/2026 9:00"),
        ("01.10.2026 09:00", "02.09.2026 09:00"),
        ("14.9.2026 10.05", "14.9.2026 9.05"),
        ("46279,5", "46279,25"),
        ("1/2/2026 10:00", "1/2/2026 9:00"),
    ],
)
def test_the_latest_attempt_is_found_however_times_are_spelled(later, earlier):
    assert kept(attempts(later, earlier)) == kept(attempts(earlier, later)) == [f"at {later}"]


def test_day_and_month_are_asked_about_when_they_decide_the_attempt():
    data = attempts("1/2/2026", "2/1/2026")
    ambiguity = parse_response_file(data).ambiguity
    assert (ambiguity.option, ambiguity.choices) == (AmbiguousOption.DATE_ORDER, ("day-first", "month-first"))
    assert kept(data, date_order=DateOrder.DAY_FIRST) == ["at 1/2/2026"]
    assert kept(data, date_order=DateOrder.MONTH_FIRST) == ["at 2/1/2026"]


def test_unreadable_dates_are_asked_about():
    data = attempts("last week", "this week")
    assert parse_response_file(data).ambiguity.choices == ("rows",)
    assert kept(data, date_order=DateOrder.ROWS) == ["at this week"]


def test_an_unfinished_attempt_does_not_replace_a_finished_one():
    found = responses(
        b"student,attempt,status,Why?\ns1,1,Finished,one\ns1,2,In progress,two\ns2,1,Overdue,x\n"
    )
    assert [answer.text for answer in found.answers] == ["one"]
    assert (found.unfinished_attempts, found.without_submission) == (2, ("s2",))


def test_one_attempt_number_may_be_spelled_two_ways():
    assert kept(b"student,attempt,question,answer\ns1,1,q,a\ns1,1.0,r,b\n") == ["a", "b"]


@pytest.mark.parametrize("number", ["", "n/a"])
def test_a_row_that_lacks_its_attempt_number_is_pointed_out(number):
    with pytest.raises(InputError, match="row 3: the attempt number is missing"):
        responses(f"student,attempt,question,answer\ns1,1,q,a\ns1,{number},q,b\n".encode())


def test_a_question_that_was_not_shown_is_not_a_blank_answer():
    data = b"name,id,section_id,1: Why?,2.0,2: How?,2.0,n correct\nAnn,41,3,,0.0,,,0\n"
    assert triples(data) == [("41", "Why?", "")]
