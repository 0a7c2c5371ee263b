"""Words that give a sentence's subtopics away. The learner starts from them."""

import re

# Each is matched at the start of a word.
_CUES = {
    "ECON": r"econom|costs?\b|costly|pric(e|ing)|expens|financ|money|dollar|\$ ?\d|tax(es|pay|ed)"
    r"|revenue|profit|jobs\b|wage|salar|income|business|industr(y|ies)|market|invest(s|ed|ment|or)"
    r"|afford|fees?\b|touris|livelihood|(property|home|real estate) value|employ|consumer"
    r"|competiti|commerce|rate ?payer|fund(s|ing)\b|hir(e|ing)\b",
    "ENV": r"environment(?!al (impact statement|protection agency|assessment))|ecolog|ecosystem"
    r"|wildlife|habitat|species|wetland|forest|wilderness|conservation|birds?\b|fish(eries)?\b"
    r"|manatee|natural (beauty|resource|area)|nature\b|landscape|scenic|prairie|estuar|watershed"
    r"|endangered|biodivers|planet",
    "GOV": r"government|public (interest|trust|good)|(your|its|their) (duty|job|responsib|mission"
    r"|obligation)|dut(y|ies) to|transparen|accountab|overreach|corrupt|lobby|elected|politician"
    r"|due process|rule of law|special interest|private (interest|enterprise|compan|corporat)",
    "HEALTH": r"health|diseas|illness|sick|cancer|asthma|death|dying|die[sd]?\b|kill(ed|ing)|injur"
    r"|medic|hospital|patients?\b|doctor|side effect|adverse (reaction|event)|fatalit|ambulance"
    r"|loss of life|infect|immun|virus|pregnan|mental|blood|neurolog",
    "LEGAL": r"[cu]\.? ?[fs]\.? ?[rc]\b|§|statut|(?-i:Act)\b|(?-i:NEPA|APA|HIPAA)\b|court|lawsuit"
    r"|(il|un)?legal|(un)?lawful|(un)?constitution|(federal|maritime|state|case) law|amendment"
    r"|litigat|fed\. ?reg|v\. (?-i:[A-Z])|eminent domain",
    "POLICY": r"should(?![^?]*\?)|must (be|not|have|include|provide|remain|ensure)"
    r"|please (?!see|find|feel|contact|note)"
    r"|(i|we) (\w+ )?(urge|ask|request|recommend|suggest|propose|implore)"
    r"|needs? to be|ought to|^(do not|don.t|stop|keep|vote|reject|approve|require)\b",
    "POLL": r"pollut|emission|contaminat|toxic|toxin|poison|smog|fumes|exhaust\b|spills?\b|sewage"
    r"|runoff|greenhouse|carbon|climate change|global warming|pesticide|herbicide|noise|mercury"
    r"|(air|water) quality|hazardous (waste|material)",
    "SCI": r"scien(ce|tist|tific)(?! (degree|major))|stud(y|ies) (show|found|find|on|of|by|that)"
    r"|(a|the|this|recent|more|no|long.term) stud(y|ies)|research|data\b|evidence|peer.review"
    r"|et al\b|clinical trial|experiment|statistic",
    "TECH": r"technolog|software|digital|electronic|computer|automat|sensors?\b|apps?\b|apis?\b"
    r"|artificial intelligence|equipment|machinery|mechanical|batter(y|ies)|turbine|interoperab",
}
_PATTERNS = {code: re.compile(rf"(?<!\w)(?:{cue})", re.IGNORECASE) for code, cue in _CUES.items()}
LONGEST = 600


def cued_subtopics(sentence: str) -> list[str]:
    return [code for code, pattern in _PATTERNS.items() if pattern.search(sentence[:LONGEST])]
