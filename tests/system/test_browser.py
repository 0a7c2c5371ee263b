from playwright.sync_api import expect

from tests.samples import OUTLINE, comments, read_table, write_table
from tests.system.browsing import accessible, all_saved, press, set_up, sign_in, visit
from tests.system.loop import DOCKET, coded, import_demo

TYPED = "Environment\n  [FISH] Fish: Sturgeon.\n  [NOISE] Noise: Loud engines.\n[COST] Cost\n"
MANY = "".join(f"[X{n}] Extra topic {n}\n" for n in range(200))


def test_the_journey_from_an_upload_to_an_export(site, page):
    site.start()
    page.goto(site.url)
    accessible(page)
    sign_in(page, site.sign_in_link())
    accessible(page)

    page.get_by_role("link", name="New docket").click()
    page.get_by_label("Docket ID").fill("D-1")
    page.get_by_label("Summary of the proposal").fill("Slow the boats.")
    accessible(page)
    page.get_by_role("button", name="Create docket").click()
    page.get_by_role("link", name="Upload comments").click()
    rows = [["id", "views"], *comments()[1:]]
    page.get_by_label("Files of comments").set_input_files(write_table(site.folder / "c.csv", rows))
    page.get_by_role("button", name="Upload and preview").click()
    page.get_by_label("Comment text").select_option("views")
    page.get_by_role("button", name="Update the preview").click()
    expect(page.get_by_role("cell", name="Protect the sturgeon.").first).to_be_visible()
    accessible(page)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("Every row is accounted for")).to_be_visible()
    accessible(page)
    visit(page, "Set-up")
    page.get_by_label("Type or paste issues").fill(TYPED + MANY)
    page.get_by_role("button", name="Add issues").click()
    set_up(page, "People")
    page.get_by_label("User name").fill("supervisor")
    page.get_by_label("Role").select_option("supervisor")
    page.get_by_role("button", name="Add", exact=True).click()
    link = page.locator(".secret").inner_text()
    page.get_by_role("button", name="Sign out").click()

    sign_in(page, link)
    page.get_by_role("link", name="D-1").click()
    expect(page.get_by_role("table", name="Latest rounds")).to_be_visible()
    accessible(page)
    visit(page, "Label")
    sentence = press(page, "Space")
    expect(page.locator("#comment mark")).to_have_text(sentence)
    accessible(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("combobox")).to_be_focused()
    suggested = page.locator("#option-1 .code").inner_text()
    given = {press(page, "2"): suggested, press(page, "0"): ""}
    given[press(page, "Enter", typing="topic 199")] = "X199"
    press(page, "Shift+Enter", typing="loud")
    given[press(page, "Enter", typing="cost")] = "NOISE;COST"
    press(page, "ArrowRight")
    undone = press(page, "Enter", "ArrowLeft", typing="cost")
    assert press(page, "Enter", typing="fish") == undone
    given[undone] = "FISH"
    given |= {press(page, "Enter", typing="noise"): "NOISE" for _ in range(12)}
    all_saved(page)
    accessible(page)
    assert coded(site, "D-1") == given

    visit(page, "Issues")
    page.get_by_role("link", name="Fish", exact=True).click()
    accessible(page)
    page.get_by_role("button", name="Correct").click()
    accessible(page)
    page.keyboard.press("Backspace")
    page.keyboard.type("topic 42\n\n")
    expect(page.get_by_role("button", name="Cancel")).to_be_hidden()
    visit(page, "Comments")
    page.get_by_role("link", name="C-0", exact=True).click()
    accessible(page)
    visit(page, "Issues")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export sentences").click()
    exported = read_table(download.value.path().read_text(encoding="utf-8"))
    assert ("X42", "coded") in {(r["issues"], r["source"]) for r in exported if r["text"] == undone}
    visit(page, "Read")
    visit(page, "Comments")
    for tab in ("Campaigns", "Attachments"):
        page.get_by_role("link", name=tab).click()
        accessible(page)
    visit(page, "Progress")
    expect(page.get_by_role("heading", name="Learning curve")).to_be_visible()
    accessible(page)
    for tab in ("Missed-issue audit", "Settings", "New issues"):
        page.get_by_role("link", name=tab).click()
        accessible(page)
    page.get_by_role("button", name="Find groups").click()
    expect(page.get_by_role("button", name="Search again")).to_be_visible()
    accessible(page)
    page.get_by_role("link", name="supervisor").click()
    accessible(page)


def test_no_answer_is_lost_to_a_dropped_reply_a_dead_line_or_an_expired_sign_in(laptop, page):
    import_demo(laptop)
    laptop.start()
    sign_in(page, laptop.sign_in_link())
    screen = f"{laptop.url}/dockets/{DOCKET}/label/"
    page.goto(screen)

    page.route("**/answer/", lambda route: (route.fetch(), route.abort()), times=1)
    given = [press(page, "0")]
    all_saved(page)

    page.context.set_offline(True)
    given += [press(page, "0") for _ in range(3)]
    expect(page.locator("#saved")).to_have_text("3 not yet saved")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")

    page.context.clear_cookies()
    page.context.set_offline(False)
    expect(page.get_by_role("link", name="Sign in again")).to_be_visible()
    link = laptop.run("user", "link", "admin").strip().replace(":8000", f":{laptop.port}")
    sign_in(page, link)
    page.goto(screen)
    given.append(press(page, "0"))
    all_saved(page)
    assert sorted(coded(laptop)) == sorted(given)


def test_a_letter_is_read_and_coded_by_keyboard_and_mouse(laptop, page):
    texts = [
        "Sturgeon spawn here.",
        "Fish eggs wash up.",
        "Engines are loud.",
        "Fees would ruin us.",
    ]
    rows = write_table(laptop.folder / "c.csv", [["id", "text"], ["C-0", " ".join(texts)]])
    issues = write_table(laptop.folder / "issues.csv", OUTLINE)
    laptop.run("import", rows, "--docket", "D-1", "--issues", issues)
    laptop.start()
    sign_in(page, laptop.sign_in_link())
    page.get_by_role("link", name="D-1").click()
    visit(page, "Read")
    page.get_by_role("button", name="Read the next").click()
    expect(page.locator(".line .source.predicted")).to_have_count(4)
    accessible(page)

    page.keyboard.press("Shift+ArrowDown")
    page.keyboard.press("Enter")
    page.keyboard.type("environment\n")
    expect(page.locator(".line .source.coded")).to_have_count(2)
    page.locator("#s2").click()
    page.locator("#s4").click(modifiers=["Shift"])
    page.keyboard.press("0")
    expect(page.locator(".line .source.coded")).to_have_count(4)
    page.keyboard.press("u")
    expect(page.locator(".line .source.coded")).to_have_count(2)
    shown = [page.locator(f"#s{n} .tag").inner_text().split()[0].upper() for n in (3, 4)]

    page.keyboard.press("d")
    expect(page.get_by_role("heading", name="Everything has been read")).to_be_visible()
    accepted = [{"NO": "", "ENVIRONMENT": "ENV"}.get(name, name) for name in shown]
    assert coded(laptop, "D-1") == dict(zip(texts, ["ENV", "ENV", *accepted], strict=True))
