from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=30_000)


def accessible(page):
    results = Axe().run(page)
    assert not results.violations_count, f"{page.url}\n{results.generate_report()}"


def sign_in(page, link):
    page.goto(link)
    expect(page.get_by_role("heading", name="Dockets", exact=True)).to_be_visible()


def visit(page, section):
    page.get_by_role("navigation", name="Docket").get_by_role("link", name=section).click()
    page.wait_for_load_state()
    accessible(page)


def set_up(page, part):
    visit(page, "Set-up")
    page.get_by_role("navigation", name="Set-up").get_by_role("link", name=part).click()
    page.wait_for_load_state()
    accessible(page)


def press(page, *keys, typing=""):
    """Answer the sentence on the labelling screen, and return it."""
    expect(page.locator("#sentence")).to_be_visible()
    sentence = page.locator("#sentence").inner_text()
    page.keyboard.type(typing)
    for key in keys:
        page.keyboard.press(key)
    return sentence


def all_saved(page):
    expect(page.locator("#saved")).to_have_text("✓ All saved")
