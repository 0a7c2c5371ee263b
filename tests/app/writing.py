"""A rule-writer's calls."""

FEE = "The mooring fee would ruin small boats."
ALSO = "We cannot pay that much."
BERTH = "The mooring fee would ruin small boats like ours."
FISH = "Sturgeon spawn by the weir in spring."
ROWS = [
    ["id", "text", "organization"],
    ["A", f"{FEE} {ALSO} {FISH}", "Alder Boat Club"],
    ["B", f"Dear Sir,\n\n{FEE} {ALSO} {FISH}", ""],
    ["C", f"{BERTH} Nothing else matters here.", ""],
]


class Desk:
    def __init__(self, world):
        self.world, self.api, self.client = world, world.api, world.admin

    def get(self, path, **query):
        reply = self.client.get(self.api + path, query).json()
        return reply.get("results", reply) if isinstance(reply, dict) else reply

    def excerpts(self, **query):
        return {each["text"]: each for each in self.get("excerpts/", **query)}

    def place(self, *texts, concern=None):
        ids = [self.excerpts()[text]["id"] for text in texts]
        body = {"excerpts": ids, "concern": concern}
        return self.client.post(f"{self.api}excerpts/place/", body).json().get("id")

    def concern(self, pk):
        return self.get(f"concerns/{pk}/")

    def write(self, pk, text, field="response", client=None, **body):
        body = {"field": field, "base": self.concern(pk)[field], "text": text, **body}
        return (client or self.client).post(f"{self.api}concerns/{pk}/text/", body)

    def update(self, pk, client=None, **body):
        body = {"seen": self.concern(pk)["revision"], **body}
        return (client or self.client).patch(f"{self.api}concerns/{pk}/", body)

    def answer(self, pk):
        self.write(pk, "Commenters raised a point.", "statement")
        self.write(pk, "We agree.")
        assert self.update(pk, state="approved", rule_changed=True).status_code == 200

    def read_everything(self):
        for gap in self.get("coverage/gaps/", kind="unread"):
            url = f"{self.api}comments/{gap['subject'] & 0xFFFFFFFF}/"
            self.client.post(f"{url}read/", {"version": self.client.get(url).json()["version"]})

    def gaps(self):
        return {kind: count for kind, count in self.get("coverage/")["open"].items() if count}
