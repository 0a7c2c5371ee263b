import zipfile

from playwright.sync_api import expect

from tests.app.writing import BERTH, FISH, ROWS
from tests.samples import OUTLINE, write_table
from tests.system.browsing import accessible, sign_in, visit


def tab(page, name):
    page.get_by_role("navigation", name="Response to comments").get_by_role(
        "link", name=name
    ).click()
    accessible(page)


def answer(page, statement, response):
    page.get_by_label("Comment: the concern").fill(statement)
    page.get_by_role("textbox", name="Response", exact=True).fill(response)
    page.get_by_label("Did the rule change?").select_option("Yes")
    expect(page.locator("#saved")).to_have_text("✓ Saved")
    accessible(page)
    page.get_by_role("button", name="Approve").click()
    expect(page.locator("#state")).to_have_text("Approved")


def test_from_coded_sentences_to_a_final_document(laptop, page):
    files = [
        write_table(laptop.folder / name, rows)
        for name, rows in (("c.csv", ROWS), ("i.csv", OUTLINE))
    ]
    laptop.run("import", files[0], "--docket", "D-1", "--issues", files[1])
    analyst = laptop.client("analyst")
    laptop.start()
    for number, codes in ((0, ["COST", "COST", "FISH"]), (2, ["COST", ""])):
        url = f"/api/dockets/D-1/comments/{number}/"
        comment = analyst.get(url).json()
        for sentence, code in zip(comment["sentences"], codes, strict=True):
            body = {"wording": sentence["wording"], "seen": None, "issues": code.split()}
            analyst.post(f"{url}corrections/", json=body).raise_for_status()
        analyst.post(f"{url}read/", json={"version": comment["version"]}).raise_for_status()

    sign_in(page, laptop.sign_in_link())
    page.get_by_role("link", name="D-1").click()
    visit(page, "Respond")
    page.get_by_role("link", name="Cost").click()
    expect(page.get_by_text("Grouping…")).to_be_hidden()
    accessible(page)
    for box in page.locator('input[name="excerpts"]:visible').all():
        box.check()
    page.get_by_role("button", name="Move").click()
    expect(page.get_by_text(BERTH)).to_be_visible()

    # A tab that closes while the server is out of reach keeps its text for the next one.
    page.context.set_offline(True)
    page.get_by_role("textbox", name="Response", exact=True).fill("Typed on the train.")
    expect(page.get_by_text("This browser is keeping your text")).to_be_visible()
    url = page.url
    page.goto("about:blank")
    page.context.set_offline(False)
    page.goto(url)
    expect(page.locator("#response")).to_have_value("Typed on the train.")
    answer(page, "Commenters said that the fee is too high.", "We have halved the fee.")

    refused = laptop.attempt("export", "response", "--docket", "D-1", "--final", "--out", "r.docx")
    assert refused.returncode and "Excerpts in no concern: 1 (A)" in refused.stderr
    visit(page, "Respond")
    tab(page, "Coverage")
    expect(page.get_by_text(FISH)).to_be_visible()
    page.get_by_role("link", name="A", exact=True).click()
    page.get_by_role("button", name="Make a concern").click()
    answer(page, "A commenter described where sturgeon spawn.", "The weir is now closed in spring.")

    visit(page, "Respond")
    tab(page, "Coverage")
    page.get_by_role("link", name="Export it").click()
    accessible(page)
    page.get_by_label("Final", exact=True).check()
    with page.expect_download() as download:
        page.locator('button[value="response.docx"]').click()
    with zipfile.ZipFile(download.value.path()) as document:
        text = document.read("word/document.xml").decode()
    assert "We have halved the fee." in text and "closed in spring" in text
    assert "DRAFT" not in text.upper()
