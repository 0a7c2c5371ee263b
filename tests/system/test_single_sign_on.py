from playwright.sync_api import expect

from tests.provider import CLIENT_ID, CLIENT_SECRET, running_provider


def test_a_browser_connects_single_sign_on_and_comes_back_by_it(laptop, page):
    with running_provider() as provider:
        laptop.env |= {
            "DOCKETSIFT_OIDC_ISSUER": provider.issuer,
            "DOCKETSIFT_OIDC_CLIENT_ID": CLIENT_ID,
            "DOCKETSIFT_OIDC_CLIENT_SECRET": CLIENT_SECRET,
        }
        laptop.serve()
        page.goto(laptop.sign_in_link())
        page.get_by_role("link", name="connect single sign-on").click()
        page.get_by_role("button", name="Connect single sign-on").click()
        page.get_by_text("You can now sign in as analyst@example.gov").wait_for()
        page.get_by_role("button", name="Sign out").click()
        page.get_by_role("link", name="Continue with single sign-on").click()
        expect(page.get_by_role("heading", name="Dockets", exact=True)).to_be_visible()
