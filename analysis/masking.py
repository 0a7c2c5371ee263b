"""Hides e-mail addresses, phone numbers and US street addresses in text that will be published.

Every repetition is bounded, so the time is linear in the length of the text.
"""

import re

_STATES = (
    "A[KLRSZ]|C[AOT]|D[CE]|FL|G[AU]|HI|I[ADLN]|K[SY]|LA|M[ADEINOPST]|N[CDEHJMVY]|O[HKR]|P[AR]|RI|"
    r"S[CD]|T[NX]|UT|V[AIT]|W[AIVY]|D\.\s?C\.?|Fla?\.?|Calif\.|N\.[CJY]\.|"
    "Alabama|Alaska|Arizona|Arkansas|California|Colorado|Connecticut|Delaware|Florida|Georgia|"
    "Hawaii|Idaho|Illinois|Indiana|Iowa|Kansas|Kentucky|Louisiana|Maine|Maryland|Massachusetts|"
    "Michigan|Minnesota|Mississippi|Missouri|Montana|Nebraska|Nevada|Ohio|Oklahoma|Oregon|"
    "New (?:Hampshire|Jersey|Mexico|York)|(?:North|South) (?:Carolina|Dakota)|Pennsylvania|"
    "Puerto Rico|Rhode Island|Tennessee|Texas|Utah|Vermont|(?:West )?Virginia|Washington|"
    "Wisconsin|Wyoming"
)
_STREETS = "Street St Avenue Ave Road Rd Boulevard Blvd Lane Ln Drive Dr Terrace Parkway Pkwy Ct"
# These are also everyday words, or part of the names of courts and laws.
_WAYS = "Way Court Place Pl Circle Cir Trail Trl Highway Hwy Plaza Square Loop Pike Ter Alley Cove"
# A word that shows the number before it to be a count or a year, not a house's.
_PROSE = (
    "a|an|and|or|the|to|of|in|on|at|by|for|from|with|is|are|was|were|we|i|that|this|when|per|each|"
    "mile|miles|minute|minutes|min|hour|hours|day|days|year|years|feet|foot|ft|mph|am|pm|percent|"
    "cars|trains|boats|people|times|lane|lanes|cfr|fr|usc|supreme|district|circuit|federal"
)


def _written(words: str) -> str:
    return "|".join(f"{word}|{word.upper()}" for word in words.split())


_GAP = r"[^\S\n]{1,3}"
_NEXT = r"[\s,|•·/]{1,6}"
_COMPASS = r"(?:[NS]\.?[EW]|[NSEW]|(?:North|South)(?:east|west)?|East|West)\b"
_ORDINAL = r"\d{1,3}(?i:st|nd|rd|th)"
_NAME = rf"(?!(?i:{_PROSE})\s)(?:[A-Z][\w'’.-]{{0,24}}|{_ORDINAL})"
_ANY_NAME = rf"(?!(?i:{_PROSE})\s)(?:[A-Za-z][\w'’.-]{{0,24}}|{_ORDINAL})"
_HOUSE = rf"(?<![\dA-Z$§#/-])(?<!\d[.,:])\d{{1,6}}(?:-?[A-Z]|-\d{{1,4}})?{_GAP}"
_SPELLED = rf"\b(?:One|Two|Three|Four|Five|Ten){_GAP}"
_UNIT = (
    rf"\.?{_NEXT}(?:(?:(?i:apt|apartment|suite|ste|unit|room|rm|lot|bldg|pmb|floor)\b\.?\s?#?|#)\s?"
    rf"(?:[A-Z]?-?\d{{1,5}}(?:-?[A-Za-z])?|[A-Z])|{_ORDINAL}\s(?i:floor))\b"
)
_PLACE = r"[A-Z][A-Za-z'’.-]{0,20}"
_CITY = rf"\.?{_NEXT}(?:{_PLACE},?{_GAP}){{0,3}}{_PLACE}{_NEXT}"
_ZIP = r"\d{5}(?:-\d{4})?(?!\w)"
_POSTAL = rf"(?i:{_CITY}(?<!\sin\s)(?:{_STATES}))\.?{_NEXT}{_ZIP}"
_TOWN = rf"(?:{_POSTAL}|{_CITY}(?:{_STATES})(?!\w)|(?:{_CITY}|\.?{_NEXT}){_ZIP})"
_QUARTER = rf"(?:\.?,?{_GAP}{_COMPASS})?"
_UNITS = rf"(?:{_UNIT}){{0,2}}"
_BOX = r"\b(?i:p\.?\s?o\.?\s{0,2}box|pob|post\soffice\sbox)\s{0,2}#?\d{1,6}\b"
_STREET = (
    # The Supreme Court Reporter.
    r"(?!S\.\s?Ct\b)"
    rf"(?:(?:{_NAME}{_GAP}){{1,4}}|[AI]{_GAP}(?=St))(?:{_written(f'{_STREETS} {_WAYS}')})\b"
    # "2019 Main Street Bridge" and "2015 National Highway Traffic Safety" name other things.
    rf"(?!{_GAP}(?i:bridge|drawbridge|journal|act|traffic|administration|safety|system|project)\b)"
)
# With a state and a ZIP code after it, a street needs neither capitals nor a known ending.
_ANY_STREET = rf"(?:{_ANY_NAME}{_GAP}){{0,4}}{_ANY_NAME}(?:{_GAP}\d{{1,4}})?"
_ADDRESS = re.compile(
    # Looking at the first character alone passes quickly over most of the text.
    r"(?=[\dPpOTF])(?:"
    rf"(?:{_BOX}|{_HOUSE}{_STREET}(?:{_GAP}\d{{1,4}}(?={_TOWN}))?{_QUARTER}){_UNITS}{_TOWN}?"
    rf"|(?:{_HOUSE}{_ANY_STREET}|{_SPELLED}{_STREET}){_UNITS}{_POSTAL})"
)
_EMAIL = re.compile(r"[\w.%+'-]{1,64}@(?:[\w-]{1,63}\.){1,8}[A-Za-z]{2,24}")
_DASH = r"[-.‐‑–\s]"
_PHONE = re.compile(
    rf"(?=[\d(+])(?<![\dA-Z$§/=_])(?<![\dA-Z][-.])(?:\+?1{_DASH}?)?"
    rf"(?:\([2-9]\d\d\){_DASH}{{0,2}}\d{{3}}{_DASH}{{0,3}}|[2-9]\d\d(?:{_DASH}{{1,3}}|/)"
    rf"[2-9]\d\d{_DASH}{{1,3}})\d{{4}}(?:,?\s?(?i:x|ext\.?|extension)\s?\d{{1,5}})?(?!\w|[-.]\d)"
    r"|\+(?<![\w+]\+)\d{1,3}(?:[-. ]?\(?\d\)?){8,12}(?!\d)"
)
# Seven or ten bare digits are a phone number only where the writer says so.
_CALLED = re.compile(
    r"(\b(?i:(?:tele)?phone|tel|cell|mobile|fax|call|text|reached|contact)\b[^\d\n\[]{0,16})"
    r"(?<![\w$-])(?:1?[2-9]\d\d[-. ]?)?[2-9]\d\d[-.]?\d{4}(?![\w-])"
)
_DIGIT = re.compile(r"\d")
_FOUR_DIGITS = re.compile(r"\d{4}|\+\d")


def masked(text: str) -> str:
    """The text with "[e-mail]", "[phone]" and "[address]" in place of what they name."""
    if "@" in text:
        text = _EMAIL.sub("[e-mail]", text)
    if not _DIGIT.search(text):
        return text
    if _FOUR_DIGITS.search(text):
        text = _CALLED.sub(r"\1[phone]", _PHONE.sub("[phone]", text))
    return _ADDRESS.sub("[address]", text)
