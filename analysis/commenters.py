"""What kind of commenter a submission is from."""

import re
from enum import IntEnum


class Commenter(IntEnum):
    INDIVIDUAL = 0
    CAMPAIGN = 1
    ORGANIZATION = 2
    GOVERNMENT = 3

    @property
    def label(self) -> str:
        return ("Individuals", "Form-letter senders", "Organizations", "Governments")[self]


_NO_NAME = re.compile(
    r"\W*(n/?a|none|no|self|myself|individual|anonymous|retired|(private |concerned )?citizen)?\W*",
    re.IGNORECASE,
)
_GOVERNMENT = re.compile(
    r"\b((city|town|village|county|borough|state|commonwealth|port) of|department"
    r"|(county|town|city) (board|council|commission\w*|government)|attorneys? general|governor"
    r"|mayor|senat(e|or)|house of representatives|congress(wo)?man|tribe|tribal council"
    r"|(port|transit|transportation|housing) authority)\b|\bcounty$",
    re.IGNORECASE,
)
_PRIVATE = re.compile(r"\b(association|chamber|university|college|inc|llc|club)\b", re.IGNORECASE)


def commenter_kind(organization: str, form_letter: bool) -> Commenter:
    if _NO_NAME.fullmatch(organization):
        return Commenter.CAMPAIGN if form_letter else Commenter.INDIVIDUAL
    public = _GOVERNMENT.search(organization) and not _PRIVATE.search(organization)
    return Commenter.GOVERNMENT if public else Commenter.ORGANIZATION
