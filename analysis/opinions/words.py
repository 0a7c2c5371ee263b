"""Word lists that the proposal and the comments are both read with, as regular expressions."""

import re

import Stemmer

CUT = (
    r"clos(?:e[sd]?|ing|ures?)|shut\w*|reduc\w+|shr[iua]nk\w*|revok\w+|revocation|rescind\w*"
    r"|rescission|repeal\w*|remov\w+|eliminat\w+|abolish\w*|abolition|end(?:s|ed|ing)?|terminat\w+"
    r"|cut(?:s|ting)?|downgrad\w+|downsiz\w+|resiz\w+|diminish\w*|weaken\w*|roll\w* ?backs?"
    r"|delist\w*|cancel\w*|abandon\w*|discontinu\w+|dismantl\w+|demoli\w+|defund\w*|undo\w*"
    r"|overturn\w*|revers(?:e[ds]?|ing|al)|scal\w+ back|tak\w+ away|destroy\w*|strip\w*|sell\w*"
    r"|privati[sz]\w+|consolidat\w+|relax\w*|loosen\w*"
)
CURB = r"ban(?:s|ned|ning)?|prohibit\w*|limit\w*|restrict\w*|outlaw\w*|criminali[sz]\w+|caps?"
KEEP = (
    r"keep\w*|kept|protect\w*|preserv\w+|sav(?:e[ds]?|ing)|retain\w*|maintain\w*|leav(?:e|ing)"
    r"|left|remain\w*|stay|defend\w*|uph[eo]ld\w*|conserv(?:e[ds]?|ing)|safeguard\w*"
)
HARM = (
    r"emissions?|pollut\w+|risks?|exposures?|harm\w*|waste|noise|accidents?|injur\w+|deaths?"
    r"|collisions?|fraud|abuse\w*|discharges?|mercury|lead|carbon|toxic\w*|congestion|speeds?"
)
FAULT = (
    r"terrible|horrible|awful|bad|ridiculous|absurd|insan\w+|crazy|outrage\w*|unacceptable|wrong"
    r"|unfair|unreasonable|unnecessary|unsafe|dangerous|disast\w+|mistake|nightmare|disgrace\w*"
    r"|sham(?:e|eful)?|flawed|inadequate|misguided|illegal|unlawful|arbitrary|detriment\w*|harmful"
    r"|stupid|reckless|unethical|failure|burdensome|unconscionable|insufficient|travesty|tyranny"
    r"|irresponsible|disgust\w+|appall\w+|nonsense|madness|joke|overreach|too \w+"
)
MERIT = (
    r"great|good|excellent|wonderful|fantastic|perfect|sensible|reasonable|beneficial|overdue"
    r"|necessary|needed|welcome|right|improvement|helpful|fair|better|win"
)
NEGATION = re.compile(r"\b(?:not(?! only)|never|no)\b")

LONGEST_SENTENCE = 1_000

# Function words, and those that any proposal or comment might use.
_EMPTY = frozenset(
    re.findall(
        r"\w+",
        """the and for that this these those with from into onto over under would will should
        shall could can may must are was were been being has have had not our your their its his
        her you they them who which what when where all any more other such than then there also
        only about across several some propose proposes proposed proposal rule rules regulation
        regulations rulemaking agency comment comments information federal department public""",
    )
)
_WORD = re.compile(r"[^\W\d_]{3,}")


def stems(text: str) -> list[str]:
    """Of the words that say what a text is about."""
    words = [word for word in _WORD.findall(text.lower()) if word not in _EMPTY]
    return list(Stemmer.Stemmer("porter", 0).stemWords(words))


def plain(sentence: str) -> str:
    """Lower case, with "not" spelt out."""
    text = " ".join(sentence[:LONGEST_SENTENCE].lower().replace("’", "'").split())
    text = re.sub(r"\bcan'?t\b|\bcannot\b", "can not", text).replace("won't", "will not")
    return re.sub(
        r"\b(do|does|did|is|are|was|should|would|could|must|has|have)n'?t\b", r"\1 not", text
    )
