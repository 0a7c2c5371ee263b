from playwright.sync_api import expect

from tests.samples import write_table
from tests.system.browsing import accessible, all_saved, press, sign_in, visit

COST = "Our costs have doubled and we would have to lay off workers."
ROWS = [
    ["id", "text"],
    ["A", f"I strongly oppose the mooring fee. The fleet is already small. {COST}"],
    ["B", "I fully support the mooring fee. It will pay for dredging the channel."],
]


def test_a_bar_leads_to_a_tree_that_can_be_read_and_changed_by_keyboard(laptop, page):
    del laptop.env["DOCKETSIFT_ANALYSIS"]
    laptop.run("import", write_table(laptop.folder / "c.csv", ROWS), "--docket", "D-1")
    laptop.start()
    sign_in(page, laptop.sign_in_link())
    page.get_by_role("link", name="D-1").click()
    visit(page, "Opinions")
    page.get_by_role("link", name="1 oppose").first.click(timeout=90_000)
    accessible(page)
    page.get_by_role("link", name="A", exact=True).click()
    claim = page.get_by_role("treeitem", level=1).first
    expect(claim).to_be_focused()
    accessible(page)
    page.keyboard.press("1")
    expect(page.locator("#tree").get_by_text(COST)).to_be_hidden()
    page.get_by_role("link", name=COST).click()
    expect(page.locator("#tree").get_by_text(COST)).to_be_visible()
    page.keyboard.press("Enter")
    page.get_by_label("Role").select_option("root")
    page.get_by_label("Stance").select_option("propose")
    accessible(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("treeitem", level=1, selected=True)).to_contain_text("Set by a person")
    expect(page.locator("#text [aria-current]")).to_have_text(COST)

    visit(page, "Label")
    page.get_by_role("link", name="Stance").click()
    answered = press(page, "3")
    all_saved(page)
    accessible(page)
    visit(page, "Opinions")
    page.get_by_role("link", name="New ideas").click()
    expect(page.locator("[data-text]", has_text=COST)).to_be_visible()
    assert answered in laptop.run("export", "arguments", "--docket", "D-1")
    accessible(page)
