"""From registering an LMS to a score in its gradebook. It yields each page while it is open."""

from playwright.sync_api import expect

from benchmarks.sample_lms.school import INSTRUCTOR
from benchmarks.sample_lms.server import CHOOSING
from benchmarks.servers import eventually
from tests.live.browsing import follow, press, sign_up


def lms_tour(tab, product, lms):
    lms.course.enrol("teacher", INSTRUCTOR, name="Sample Teacher", email="teacher@school.example")
    lms.course.enrol("ann", name="Ann Sample", email="ann@school.example")
    lms.course.enrol("bo", name="Bo Example", email="bo@school.example")
    lms.course.enrol("cy", name="Cy Specimen", email="cy@school.example")
    sign_up(tab, product.serve())
    yield from _register(tab, product, lms)
    tab.context.clear_cookies()
    own_tab = yield from _set_a_quiz(tab, lms)
    yield from _answer(tab, lms)
    yield from _release(own_tab, lms)
    feedback = _in_frame(tab, lms, lms.link("ann", "link1"))
    expect(feedback.get_by_text("1 out of 1").first).to_be_visible()
    feedback.get_by_text("Ask for a second look").click()
    press(feedback, "Send to my teacher")
    expect(feedback.get_by_text("A second look has been asked for.")).to_be_visible()
    yield "feedback", feedback
    yield from _new_student(own_tab, lms)
    lms.token_seconds = -5
    refused = _in_frame(tab, lms, lms.link("ann", "link1"))
    expect(refused.get_by_role("alert")).to_contain_text("has run out")
    yield "refused", refused


def _in_frame(tab, lms, address):
    tab.bring_to_front()  # Behind another tab, a click can miss a frame from another site.
    tab.goto(lms.framing(address))
    return tab.frames[1]


def _register(tab, product, lms):
    tab.goto(f"{product.url}/platforms/new/")
    yield "paste-details", tab.main_frame
    follow(tab, "LMS")
    tab.get_by_label("What your school calls the LMS").fill("Sample LMS")
    tab.get_by_label("Where people open it").fill(lms.url)
    tab.get_by_label("Its teachers who are new here").select_option("author")
    press(tab, "Make a registration address")
    invitation = tab.get_by_label("Paste this into the LMS").input_value()
    yield "platforms", tab.main_frame
    frame = _in_frame(tab, lms, lms.registering(invitation))
    yield "register", frame
    press(frame, "Register")
    frame.get_by_role("button", name="Finish").wait_for()
    frame.wait_for_load_state()
    press(frame, "Finish")
    expect(tab).to_have_title("org.imsglobal.lti.close")
    tab.goto(f"{product.url}/platforms/1/")
    press(tab, "Test the connection")
    expect(tab.get_by_text("Works", exact=True)).to_have_count(3)
    yield "platform", tab.main_frame


def _set_a_quiz(tab, lms):
    frame = _in_frame(tab, lms, lms.link("teacher", CHOOSING))
    frame.get_by_role("button", name="I am new here").wait_for()
    yield "account", frame
    press(frame, "I am new here")
    frame.get_by_label("Its course in Facet Grader").wait_for()
    yield "course", frame
    press(frame, "Go on")
    frame.get_by_label("The title of a new one").fill("Sample quiz")
    yield "assignment", frame
    press(frame, "Add assignment")
    expect(frame.get_by_text("Added link1")).to_be_visible()

    frame = _in_frame(tab, lms, lms.link("teacher", "link1"))
    expect(frame.get_by_text("It has no questions yet.")).to_be_visible()
    yield "ready", frame
    with tab.context.expect_page() as opened:
        press(frame, "Open Facet Grader")
    own_tab = opened.value
    own_tab.get_by_label("Question", exact=True).fill("How many chambers has a human heart?")
    own_tab.get_by_label("Mark scheme or model answer").fill("4")
    yield "write-question", own_tab.main_frame
    press(own_tab, "Add this question")
    follow(own_tab, "Go on to take answers")
    press(own_tab, "Take answers")
    expect(own_tab.get_by_role("heading", name="Answering is open")).to_be_visible()
    return own_tab


def _answer(tab, lms):
    # This browser keeps a partitioned cookie for the frame, but has no storage there.
    deny_storage = "Object.defineProperty(window, 'sessionStorage', {get() { throw new Error('Denied') }})"
    anns_tab = tab.context.new_page()
    anns_tab.add_init_script(deny_storage)
    frame = _in_frame(anns_tab, lms, lms.link("ann", "link1"))
    frame.get_by_role("textbox").fill("four")
    expect(frame.get_by_text("Saved as a draft")).to_be_visible()
    frame = _in_frame(anns_tab, lms, lms.link("ann", "link1"))
    expect(frame.get_by_role("textbox")).to_have_value("four")
    _hand_in(frame, "4")
    yield "handed-in", frame

    # This one keeps no cookie at all, as Safari does not.
    def lose_cookies(route):
        tab.context.clear_cookies(path="/lti/")
        route.continue_()

    tab.route(f"{lms.url}/auth?*", lose_cookies)
    with tab.expect_response(lambda reply: reply.url.endswith("/lti/launch/") and reply.status == 403):
        frame = _in_frame(tab, lms, lms.link("bo", "link1"))
    _hand_in(frame, "2")
    tab.unroute_all()

    # And this one has neither, so it takes a tab of its own.
    anns_tab.add_init_script("if (parent != window) Object.defineProperty(document, 'cookie', {value: ''})")
    frame = _in_frame(anns_tab, lms, lms.link("cy", "link1"))
    yield "new-tab", frame
    with tab.context.expect_page() as opened:
        follow(frame, "Use a new tab")
    expect(opened.value.get_by_role("link", name="Cy Specimen")).to_be_visible()


def _hand_in(frame, text):
    frame.get_by_role("textbox").fill(text)
    press(frame, "Hand in")
    expect(frame.get_by_text("Your answers are handed in.")).to_be_visible()


def _release(own_tab, lms):
    assert lms.course.received == []
    own_tab.on("dialog", lambda dialog: dialog.accept())
    press(own_tab, "Release the grades")
    eventually(lambda: len(lms.course.gradebook()) == 2)
    assert lms.course.gradebook() == {"ann": 1, "bo": 0}
    own_tab.reload()
    yield "share", own_tab.main_frame
    own_tab.get_by_role("listitem").get_by_role("link", name="Sample biology").click()
    expect(own_tab.get_by_text("Sent: 2")).to_be_visible()
    yield "scores", own_tab.main_frame


def _new_student(own_tab, lms):
    follow(own_tab, "Sample biology")
    follow(own_tab, "Students")
    own_tab.get_by_label("Student id").fill("1004")
    own_tab.get_by_label("Name", exact=True).fill("Di Instance")
    press(own_tab, "Add student")
    lms.course.enrol("di", name="Di Instance", email="di@school.example")
    follow(own_tab, "LMS")
    yield "course-lms", own_tab.main_frame
    press(own_tab, "Fetch the class list now")
    yield "who-is-who", own_tab.main_frame
    press(own_tab, "Join the students")
    expect(own_tab.get_by_text("4 students are joined")).to_be_visible()
