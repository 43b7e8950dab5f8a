"""Single sign-on in a real browser, whose content policy and cookies the way there and back must suit."""

from playwright.sync_api import expect

from tests.live.browsing import follow, press, sign_up
from tests.live.visitor import PASSWORD
from tests.login_provider import LoginProvider


def test_a_teacher_logs_in_by_the_provider_and_the_admin_without_it(tab, product):
    product.environment["GRADER_NEURAL"] = "off"
    sign_up(tab, product.serve())
    with LoginProvider() as provider:
        follow(tab, "Admin")
        follow(tab, "Single sign-on")
        typed = provider.register(tab.get_by_label("Redirect address").input_value())
        tab.get_by_label("Issuer").fill(typed["issuer"])
        tab.get_by_label("Client ID").fill(typed["client_id"])
        tab.get_by_label("Client secret").fill(typed["secret"])
        tab.get_by_label("Allowed domains").fill("school.example")
        press(tab, "Save and test")
        press(tab, "Switch single sign-on on")
        expect(tab.get_by_role("heading", name="Single sign-on is on")).to_be_visible()
        press(tab, "Log out")

        provider.set_claims("ann", email="ann@school.example", email_verified=True, name="Ann Sample")
        tab.goto(f"{product.url}/questions/")
        press(tab, "Log in with your school account")
        tab.get_by_placeholder("sub").fill("ann")
        press(tab, "Authorize")
        expect(tab).to_have_url(f"{product.url}/questions/")
        expect(tab.get_by_role("link", name="Ann Sample")).to_be_visible()
        press(tab, "Log out")

    press(tab, "Log in with your school account")
    expect(tab.get_by_role("alert")).to_contain_text("cannot be used just now")
    tab.get_by_label("Username").fill("sample")
    tab.get_by_label("Password").fill(PASSWORD)
    press(tab, "Log in")
    expect(tab.get_by_role("link", name="Admin")).to_be_visible()

    # A backup is made from the database alone.
    product.stop()
    files = [product.log, *(path for path in product.home.rglob("*") if path.is_file())]
    holders = [file.name for file in files if typed["secret"].encode() in file.read_bytes()]
    assert holders == ["single-sign-on-secret"]
