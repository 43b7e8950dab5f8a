from decimal import Decimal

import pytest

from grader.engine.rubric import Question, Reference
from grader.errors import InputError
from grader.formats.banks import BankFormat, read_bank, write_bank
from tests.examples import questions_file
from tests.formats.files import EXPECTED, csv_file, flat, sample, xlsx_file, zip_file

BANKS = EXPECTED["question_banks"]
QUESTIONS = (
    Question(
        "Forces: 1",
        "Is {a < b} true, if F = ma & #2 holds?\n\nSay why.",
        (Reference("=Yes: a \\ b ~ 1."), Reference("- one\n- two")),
        Decimal("2.5"),
    ),
    Question("waiting", "Why is café coffee hot?", ()),
)
SHEET = [
    ["Question", "Model answer", "Points"],
    ["Why?", "So.", "1,5"],
    ["why?", "Thus.", ""],
    ["How?", "", ""],
]


@pytest.mark.parametrize("name", BANKS)
def test_an_lms_bank_gives_its_written_questions_and_lists_the_rest(name):
    bank = read_bank(sample(name))
    assert [(flat(q.text), [r.text for r in q.references], q.points) for q in bank.questions] == [
        (flat(q["question"]), q.get("accepted") or list(filter(None, [q["reference"]])), q["points"] or 1)
        for q in BANKS[name]["questions"]
    ]
    assert [skipped.text for skipped in bank.skipped] == BANKS[name]["not_free_text"]


@pytest.mark.parametrize("name", ["moodle_questions.xml", "questions.gift.txt"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_a_bank_saved_on_windows_reads_the_same(name, encoding):
    assert read_bank(sample(name).decode().replace("\n", "\r\n").encode(encoding)) == read_bank(sample(name))


@pytest.mark.parametrize("form", BankFormat)
def test_questions_come_back_from_every_format(form):
    bank = read_bank(write_bank(QUESTIONS, form))
    assert (bank.format, bank.questions) == (form, QUESTIONS)


@pytest.mark.parametrize(
    "data", [csv_file(*SHEET, delimiter=";"), xlsx_file(Quiz=[["Week 3"], *SHEET])], ids=["csv", "xlsx"]
)
def test_a_sheet_gives_a_reference_for_each_row(data):
    assert [(q.text, q.references, q.points) for q in read_bank(data).questions] == [
        ("Why?", (Reference("So."), Reference("Thus.")), Decimal("1.5")),
        ("How?", (), 1),
    ]


@pytest.mark.parametrize(
    "data", [questions_file(), csv_file(*SHEET), b"::a::Why?{}"], ids=["json", "csv", "gift"]
)
def test_questions_copied_with_a_code_fence_read_the_same(data):
    assert read_bank(b"```text\n" + data + b"\n```\n") == read_bank(data)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"question,reference,points\nWhy?,So.,lots\n", "row 2: “points” must be a number"),
        (b"question,reference,points\nWhy?,So.,1\nWhy?,Thus.,2\n", "row 3: .* other points in row 2"),
        (b"one,two\n3,4\n", "row 1: the headings should be"),
        (b"question,Mine\nWhy?,So.\n", "row 1: the reference answers could be in the column “Mine”"),
        (b"Name,Question,Answer\nAnn Sample,Why?,So.\nBo Sample,Why?,No.\n", "students' answers"),
        (b"question,answer\nWhy?,So.\n,Thus.\n", "row 3: the question is missing"),
        (b'// reference answer: "So.\nWhy?{}', "line 2: .* quotation mark"),
        (b"student,question,answer\ns1,q,a\n", "students' answers"),
        (b"::a::Why?{}\n\n::b::How?{=so\n", "line 3: .* braces"),
        (b"<quiz>\n<question></quiz>", "line 2, .* not valid XML"),
        (b"// Week 3\n" + questions_file(), "line 1, .* not valid JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_banks_name_the_place_and_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        read_bank(data)


def test_a_course_export_gives_group_points_and_lists_groups_that_draw_on_a_bank():
    quiz = """<questestinterop><assessment>
      <section><selection_ordering><selection>
        <selection_extension><points_per_item>4.0</points_per_item></selection_extension>
      </selection></selection_ordering>
      <item title="why"><qtimetadatafield>
        <fieldlabel>question_type</fieldlabel><fieldentry>essay_question</fieldentry>
      </qtimetadatafield><presentation><material><mattext>Why?</mattext></material></presentation></item>
      </section>
      <section title="Pool"><selection_ordering><selection>
        <sourcebank_ref>g1</sourcebank_ref>
      </selection></selection_ordering></section>
    </assessment></questestinterop>"""
    copies = {"g/assessment_qti.xml": quiz.replace("4.0", "1"), "non_cc_assessments/g.xml.qti": quiz}
    bank = read_bank(zip_file(copies))
    assert bank.questions == (Question("why", "Why?", (), Decimal(4)),)
    assert [(skipped.text, skipped.type) for skipped in bank.skipped] == [("Pool", "question_group")]


def summary(bank):
    return [(q.id, q.text, [reference.text for reference in q.references], q.points) for q in bank.questions]


def moodle(kind, fields):
    text = "<questiontext><text>Why?</text></questiontext>"
    return (
        f'<quiz><question type="{kind}"><name><text>q</text></name>{text}{fields}</question></quiz>'.encode()
    )


def qti(metadata="", response="<response_str><render_fib/></response_str>", rest=""):
    text = "<material><mattext>Why?</mattext></material>"
    return (
        f'<questestinterop><item title="q"><itemmetadata>{metadata}</itemmetadata>'
        f"<presentation><flow>{text}{response}</flow></presentation>{rest}</item></questestinterop>"
    ).encode()


def labelled(tag="qtimetadatafield", **fields):
    return "".join(
        f"<{tag}><fieldlabel>{label}</fieldlabel><fieldentry>{entry}</fieldentry></{tag}>"
        for label, entry in fields.items()
    )


def earns(answer, score):
    tested = f"<conditionvar><varequal>{answer}</varequal></conditionvar>"
    return f"<respcondition>{tested}<setvar>{score}</setvar></respcondition>"


@pytest.mark.parametrize(
    ("name", "own_id", "points"),
    [("bank-mark-scheme.csv", "1a", 2), ("moodle-plugin-essay.xml", "ice", 2), ("gift-ids.txt", "ice-01", 1)],
)
def test_teachers_own_files_are_read(name, own_id, points):
    first = summary(read_bank(sample(f"banks/{name}")))[0]
    assert first == (own_id, "Why does ice float?", ["Ice is less dense than water."], points)


RIGHT = '<answer fraction="100"><text>{}</text></answer>'
SO = "<material><mattext>So.</mattext></material>"


@pytest.mark.parametrize(
    "data",
    [
        moodle("essayautograde", "<graderinfo><text>So.</text></graderinfo>" + RIGHT.format("band")),
        moodle("aitext", "<responseformat>plain</responseformat><aiprompt>So.</aiprompt>"),
        moodle("newtype", "<responsefieldlines>5</responsefieldlines><model_answer>So.</model_answer>"),
        moodle("newtype", '<rubric format="html"><text><![CDATA[<p>So.</p>]]></text></rubric>'),
        moodle("pmatch", "<usecase>0</usecase><modelanswer>So.</modelanswer>" + RIGHT.format("match(so)")),
        moodle("regexp", "<usecase>0</usecase>" + RIGHT.format("So.") + RIGHT.format("(so|thus)")),
        moodle("shortanswerwiris", RIGHT.format("So.")),
        qti(labelled(question_type="own_type"), rest=f'<itemfeedback ident="general_fb">{SO}</itemfeedback>'),
        qti(rest=f"<resprocessing>{earns('Nearly', 0.5)}{earns('So.', 1)}</resprocessing>"),
        qti(
            labelled("qti_metadatafield", qmd_questiontype="Long Answer"),
            rest=f"<itemfeedback><material><mattext>Good</mattext></material></itemfeedback><answer_key>{SO}"
            "</answer_key>",
        ),
    ],
    ids=range(10),
)
def test_a_written_question_of_any_type_is_read(data):
    assert summary(read_bank(data)) == [("q", "Why?", ["So."], 1)]


@pytest.mark.parametrize(
    "data",
    [
        moodle("oumultiresponse", "<single>false</single>" + RIGHT.format("So.")),
        moodle("poodllrecording", "<responseformat>audio</responseformat>"),
        moodle("stack", "<generalfeedback><text>So.</text></generalfeedback>"),
        qti(labelled(question_type="own_type"), "<response_lid><render_choice/></response_lid>"),
        qti(response='<response_str><render_fib fibtype="Decimal"/></response_str>'),
        qti(response="<response_str/><response_str/>"),
    ],
    ids=range(6),
)
def test_a_question_that_is_not_written_is_listed(data):
    bank = read_bank(data)
    assert (bank.questions, [skipped.text for skipped in bank.skipped]) == ((), ["Why?"])


def test_a_blackboard_pool_is_read():
    text = '<mat_extension><mat_formattedtext type="HTML">{}</mat_formattedtext></mat_extension>'
    pool = f"""<questestinterop><item title="q"><itemmetadata>
      <bbmd_questiontype>Short Response</bbmd_questiontype><qmd_absolutescore_max>5.0</qmd_absolutescore_max>
      </itemmetadata><presentation><flow>{text.format("&lt;p&gt;Why?&lt;/p&gt;")}</flow></presentation>
      <itemfeedback ident="correct">{text.format("Well done.")}</itemfeedback>
      <itemfeedback ident="solution"><solution>{text.format("So.")}</solution></itemfeedback>
    </item></questestinterop>"""
    assert summary(read_bank(zip_file({"res00001.dat": pool}))) == [("q", "Why?", ["So."], 5)]


def test_a_field_for_graders_that_is_not_used_is_named():
    bank = read_bank(moodle("aitext", "<markscheme>So.</markscheme><aiprompt>Be kind.</aiprompt>"))
    assert bank.notes == ("The reference of “Why?” is its field “markscheme”. Left out: “aiprompt”.",)


def test_a_scheme_with_a_paragraph_that_reads_or_is_one_reference():
    scheme = "<p>warm</p><p>OR</p><p>hot</p><pre>if x:\n    y</pre>"
    (question,) = read_bank(moodle("essay", f"<graderinfo><text>{scheme}</text></graderinfo>")).questions
    assert question.references == (Reference("warm\n\nOR\n\nhot\n\nif x:\n    y"),)


def test_a_gift_id_belongs_to_the_question_that_it_stands_with():
    bank = read_bank(
        b"// question: 8  name: Name\n// [tag:x] [id:a\\]1]\n::Name::One?{}\n"
        b"// [id:b]\n::Other::Two?{=so}\n\n"
        b"// [id:gone]\n// Withdrawn?{}\n\n::c::Three?{}\n\n"
        b"Four?{}\n// [id:d]"
    )
    assert [question.id for question in bank.questions] == ["a]1", "b", "c", "d"]


@pytest.mark.parametrize(
    ("data", "without_points", "without_id"),
    [
        (b'[{"id": "q", "text": "Why?", "references": []}]', True, False),
        (b'[{"id": "q", "text": "Why?", "references": [], "points": 1}]', False, False),
        (b"question,answer\nWhy?,So.\n", True, True),
        (b"id,question,answer,points\nq,Why?,So.,\n", True, False),
        (b"id,question,answer,points\nq,Why?,So.,1\n", False, False),
        (b"question\nWhy? (3 marks)\n", False, True),
        (b"Why?{}", True, True),
        (b"// [id:q]\nWhy? [2]{}", False, False),
        (b"::Q3 [3 marks]::Why?{}", False, False),
        (moodle("essay", ""), True, False),
        (moodle("essay", "<defaultgrade>0</defaultgrade>"), True, False),
        (moodle("essay", "<defaultgrade>1</defaultgrade>"), False, False),
        (qti().replace(b'"q"', b'"Question"'), True, True),
        (qti(labelled(cc_weighting=2)), False, False),
    ],
    ids=range(14),
)
def test_a_bank_says_what_the_file_did_not_give(data, without_points, without_id):
    bank = read_bank(data)
    own = {bank.questions[0].id}
    assert bank.without_points == (own if without_points else set())
    assert bank.without_id == (own if without_id else set())
