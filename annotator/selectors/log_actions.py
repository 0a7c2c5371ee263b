"""The audit log's actions, in words."""

# Each kind's name, and how its actions begin. What begins otherwise is of the kind OTHER.
KINDS = {
    "labels": ("Labels", ("label",)),
    "codebook": ("Codebook edits", ("outline", "codebook", "issue")),
    "imports": ("Imports", ("import", "attachment")),
    "exports": ("Exports", ("export",)),
    "people": ("Roles and accounts", ("role", "user", "password", "token", "link", "identity")),
    "sign-ins": ("Sign-ins", ("sign-in",)),
    "failures": ("Failed sign-ins", ("sign-in.fail",)),
    "campaigns": ("Campaigns", ("campaign",)),
}
OTHER = "other"

TITLES = {
    "audit.draw": "Drew an audit for misses",
    "campaign.merge": "Merged campaigns",
    "campaign.release": "Released letters",
    "campaign.rename": "Renamed a campaign",
    "campaign.split": "Split a campaign",
    "docket.create": "Created the docket",
    "docket.describe": "Described the docket",
    "export": "Exported",
    "identity.connect": "Connected single sign-on",
    "identity.disconnect": "Disconnected single sign-on",
    "import.finish": "Finished an import",
    "import.start": "Started an import",
    "label.adjudication": "Adjudicated",
    "label.audit": "Labelled for an audit",
    "label.bulk": "Labelled in bulk",
    "label.calibration": "Labelled for calibration",
    "label.correction": "Corrected a label",
    "label.import": "Imported labels",
    "label.query": "Labelled",
    "label.reading": "Labelled while reading",
    "label.sample": "Labelled a random sample",
    "label.second": "Gave a second opinion",
    "label.undo": "Undid a label",
    "learner.configure": "Configured the learner",
    "link.issue": "Made a sign-in link",
    "link.revoke": "Revoked a sign-in link",
    "outline.delete": "Deleted an issue",
    "outline.edit": "Edited the outline",
    "password.set": "Set a password",
    "role.grant": "Gave a role",
    "role.revoke": "Removed a role",
    "sign-in.fail": "Failed to sign in",
    "sign-in.link": "Signed in by link",
    "sign-in.password": "Signed in by password",
    "sign-in.sso": "Signed in by single sign-on",
    "token.issue": "Made a token",
    "token.revoke": "Revoked a token",
    "user.deactivate": "Deactivated an account",
    "user.reactivate": "Reactivated an account",
}


def title_of(action: str) -> str:
    return TITLES.get(action) or action.replace(".", ": ", 1).replace("_", " ").capitalize()
