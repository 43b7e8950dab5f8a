"""The grid of marks takes keys and pasted blocks, and keeps what was typed after the login has ended."""

from playwright.sync_api import expect

from tests.live.browsing import choose_file, follow, press, sign_up

CLASS_LIST = b"Student ID,Name\n1001,Ada Sample\n1002,Bo Sample\n1003,Cy Sample\n"
STORED = """SELECT key, position, score FROM grader_makeup
    JOIN grader_student ON grader_student.id = student_id JOIN grader_item ON grader_item.id = item_id
    ORDER BY key, position"""
PASTE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def test_marks_are_typed_and_pasted(tab, product):
    sign_up(tab, product.serve())
    tab.get_by_label("Course name").fill("Sample physics")
    press(tab, "Add course")
    follow(tab, "Students")
    choose_file(tab, "File of students", CLASS_LIST)
    press(tab, "Upload students")
    press(tab, "Import the students")
    follow(tab, "Assignments")
    tab.get_by_label("Title").fill("Paper test")
    press(tab, "Add assignment")
    follow(tab, "Type the marks")
    tab.get_by_label("Number of questions").fill("2")
    tab.get_by_label("What each is worth").fill("3 5")
    press(tab, "Add the questions")
    status = tab.locator("#pen-status")
    expect(tab.get_by_role("button", name="Undo")).to_be_visible()

    tab.get_by_role("textbox", name="Ada Sample (1001) Q1").click()
    tab.keyboard.type("1,5")
    tab.keyboard.press("Tab")
    tab.keyboard.type("4")
    expect(tab.locator("[data-total]").first).to_have_text("5.5")
    for key in ("Enter", "9", "ArrowRight", "0", "ArrowDown", "ArrowLeft"):
        tab.keyboard.press(key)
    expect(tab.get_by_text("must be from 0 to 3")).to_be_visible()
    tab.evaluate(PASTE, "Cy Sample\t3\t2\nDi Stranger\t1\t1\nAda Sample\t2\t\n")
    expect(tab.get_by_role("dialog")).to_contain_text("Di Stranger")
    assert product.query(STORED) == [("1001", 1, 1.5), ("1001", 2, 4), ("1002", 2, 0)]
    press(tab, "Fill in these marks")
    expect(tab.locator("[data-total]")).to_have_text(["6", "0", "5"])
    for key in ("ArrowUp", "Escape"):
        tab.keyboard.press(key)
    expect(status).to_have_text("The marks are saved.")
    assert len(product.query(STORED)) == 5
    tab.keyboard.press("Control+z")
    expect(status).to_have_text("The marks are saved.")
    assert product.query(STORED) == [("1001", 1, 1.5), ("1001", 2, 4), ("1002", 2, 0)]

    cookies = tab.context.cookies()
    tab.context.clear_cookies(name="grader_session")
    for key in ("1", "Enter"):
        tab.keyboard.press(key)
    expect(tab.get_by_text("You have been logged out")).to_be_visible()
    grid = tab.url
    tab.goto("about:blank")
    tab.context.add_cookies(cookies)
    tab.goto(grid)
    expect(status).to_have_text("The marks are saved.")
    assert ("1003", 1, 1) in product.query(STORED)
    assert tab.evaluate("localStorage.length") == 0
