from playwright.sync_api import expect
from sklearn.metrics import cohen_kappa_score

from tests.samples import OUTLINE, TRUTH, write_table
from tests.system.browsing import accessible, all_saved, press, sign_in, visit
from tests.system.loop import coded

TEXTS = list(TRUTH)[::6][:10]
FIRST = {text: TRUTH[text] for text in TEXTS}
# Two differences under one parent, and one across parents.
SECOND = FIRST | {TEXTS[0]: "NOISE", TEXTS[1]: "NOISE", TEXTS[9]: "FISH"}


def arrive(site, page, name, role):
    """The person's own browser, on the docket's overview."""
    link = site.run("user", "add", name, "--role", role, "--docket", "D-1").split()[-1]
    own = page.context.browser.new_page()
    sign_in(own, link.replace(":8000", f":{site.port}"))
    own.get_by_role("link", name="D-1").click()
    return own


def label(page, answers):
    visit(page, "Label")
    for _ in answers:
        sentence = press(page)
        expect(page.get_by_text("The model suggests")).to_be_hidden()
        page.keyboard.type(f"{answers[sentence]}\n")
    all_saved(page)


def check_dashboard(page, first, second):
    visit(page, "Team")
    overlap = sum(first[text] == second[text] for text in TEXTS) / len(TEXTS)
    kappa = cohen_kappa_score(list(first.values()), list(second.values()))
    for name, value in (("Overlap", f"{overlap:.0%}"), ("Cohen’s kappa", f"{kappa:.2f}")):
        figure = page.locator(".figures > div", has=page.get_by_text(name, exact=True))
        expect(figure.locator("dd").first).to_have_text(value)
        expect(figure).to_contain_text("n = 10")


def test_double_coding_adjudication_and_a_merge_agree_with_the_export(server, page):
    rows = write_table(server.folder / "c.csv", [["text"], *([text] for text in TEXTS)])
    issues = write_table(server.folder / "issues.csv", OUTLINE)
    server.run("import", rows, "--docket", "D-1", "--issues", issues)
    server.start()
    supervisor = arrive(server, page, "supervisor", "supervisor")
    visit(supervisor, "Team")
    supervisor.get_by_role("link", name="Set it up").click()
    supervisor.get_by_label("Share coded twice").fill("100")
    supervisor.get_by_role("button", name="Save").click()
    accessible(supervisor)

    label(arrive(server, page, "first", "analyst"), FIRST)
    second = arrive(server, page, "second", "analyst")
    visit(second, "Comments")
    second.locator("td.who a").first.click()
    expect(second.locator(".line .row")).to_have_text("Hidden until coded blind")
    label(second, SECOND)
    assert coded(server, "D-1") == FIRST
    check_dashboard(supervisor, FIRST, SECOND)

    supervisor.get_by_role("navigation", name="Team").get_by_text("Adjudicate").click()
    for left in (3, 2, 1):
        expect(supervisor.get_by_role("heading", name=f"{left} to adjudicate")).to_be_visible()
        accessible(supervisor)
        key = supervisor.locator(".side", has_text="second").locator("kbd").inner_text()
        supervisor.keyboard.press(key)
    expect(supervisor.get_by_role("heading", name="Nothing to adjudicate")).to_be_visible()
    assert coded(server, "D-1") == SECOND
    check_dashboard(supervisor, FIRST, SECOND)

    visit(supervisor, "Set-up")
    supervisor.get_by_role("link", name="Edit Noise").click()
    supervisor.get_by_role("link", name="Merge", exact=True).click()
    supervisor.get_by_label("Merge into").select_option("FISH")
    supervisor.get_by_role("button", name="Preview").click()
    accessible(supervisor)
    supervisor.get_by_role("button", name="Merge", exact=True).click()
    first, final = (
        {text: code.replace("NOISE", "FISH") for text, code in answers.items()}
        for answers in (FIRST, SECOND)
    )
    check_dashboard(supervisor, first, final)
    assert coded(server, "D-1") == final
    visit(supervisor, "Search")
