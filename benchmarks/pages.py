"""Times every page and API list of a docket."""

import itertools

import httpx

from benchmarks.live_loop import Analyst
from benchmarks.site import Site, wait_for
from benchmarks.timing import report, reported, timed

# From the commonest to the rare. Each request takes the next.
WORDS = ("the", "students", "would", "bridge", "economy", "%22of+the%22", "work+-visa", "safety")
PAGES = """
    ./ label/ label/?codebook=stance answers/ reading/ comments/ comments/?page={n}000
    comments/?q=00{n} comments/{n}/ comments/{n}/argument/ campaigns/ campaigns/{campaign}/
    attachments/ issues/ issues/?codebook=subtopics issues/{issue}/ issues/{issue}/?source=predicted
    issues/{issue}/similar/ sentences/{n}/ sentences/{n}/similar/ search/?q={word}
    search/?q={word}&show=comments search/?q={word}&issue={issue}&campaign={campaign}
    opinions/ opinions/quotations/ opinions/ideas/ opinions/requests/ opinions/frames/
    respond/ respond/responses/ respond/issues/{issue}/ respond/concerns/{concern}/
    respond/coverage/ respond/documents/ progress/ audits/ groups/ team/ team/progress/ team/trees/
    outline/ outline/{issue}/ imports/ people/ log/ log/?q={word}
"""
CALLS = """
    status/ issues/ comments/?page={n} comments/{n}/ comments/{n}/argument/ campaigns/ attachments/
    search/?q={word} progress/ audits/ agreement/ opinions/?by=issue opinions/quotations/
    requests/ frames/ excerpts/ concerns/ coverage/ coverage/gaps/ imports/
"""
REQUESTS = 16


def browse(site: Site, admin: Analyst, docket: str) -> None:
    with reported("Excerpts, from the labels"):
        wait_for(lambda: not admin.get("coverage/")["unsettled"], 600, pause=0.5)
    excerpts = admin.get("excerpts/")["results"]
    ids = [each["id"] for each in excerpts if each["issue"] == excerpts[0]["issue"]]
    with reported("Making a concern"):
        concern = admin.post("excerpts/place/", excerpts=ids)
    [issue] = (r for r in admin.get("opinions/?by=issue")["rows"] if r["code"] == concern["issue"])
    campaign = admin.get("campaigns/")["results"][0]["id"]
    names = {"concern": concern["id"], "issue": issue["key"], "campaign": campaign}

    with httpx.Client(base_url=site.url, trust_env=False, timeout=600) as browser:
        link = site.sign_in_link()
        browser.get(link)
        browser.post(link, data={"csrfmiddlewaretoken": browser.cookies["docketsift_csrf"]})
        for kind, root, paths in (("Page", "", PAGES), ("API", "/api", CALLS)):
            for path in paths.split():
                times: list[float] = []
                for n, word in zip(range(1, REQUESTS + 1), itertools.cycle(WORDS)):
                    url = f"{root}/dockets/{docket}/{path.format(n=n, word=word, **names)}"
                    with timed(times):
                        browser.get(url).raise_for_status()
                report(f"{kind} {path}", times)
        url = f"/api/dockets/{docket}/exports/ledger.csv"
        with reported("Download of the ledger"), browser.stream("GET", url) as download:
            for _ in download.raise_for_status().iter_bytes():
                pass
