"""What a sentence says outright: a verdict, or a request, and whether it is about the proposal.

A lean is in log-odds: above zero for the proposal, below it against.
"""

import re
from collections.abc import Iterator

from analysis.opinions.proposal import Aim, Proposal
from analysis.opinions.words import CURB, CUT, KEEP, plain, stems

OUTRIGHT, CLEAR, HINT = 4.0, 2.5, 1.0
OBJECT_WORDS = 9
LONGEST_SENTENCE = 1_000

_FILL = (
    r"(?:(?:\w+ly|am|are|'m|'re|do|does|did|will|would|can|must|have|like|want|wish|write|writing"
    r"|to|today|also|too|all|both|very|much|so|in|full|strong|total|complete|stand|remain|express"
    r"|voice|register|state|offer|add|submit|this|letter|comment|my|our|not|never|no|100%|and)"
    r",? ){0,8}?"
)
_ATTITUDE = re.compile(
    rf"(?:^\W*|\b(?:i|we)\b ?|\b(?:my|our|am|is|are|in) |\b(?=\w+s\b)(?=supports|opposes|objects))"
    rf"(?P<fill>{_FILL})(?:(?P<pro>support(?:s|ive|ing)?|(?<=in )favou?r|favou?r(?= th)|agree"
    r"|endorse|applaud|commend|welcome|approve|(?:vote|say|voting) yes|yes(?= to| on)"
    r"|(?:(?<=am )|(?<='m )|(?<=all ))for)"
    r"|oppos(?:e[sd]?|ition|ing)|against|objects?(?= to|\W*$)|objections?|disagree|disapprove"
    r"|protest|(?:vote|say|voting) no|no(?= to| on))\b"
)
_DIRECTIVE = re.compile(
    r"(?:(?:^\W*|[,;:] |\band )(?=do not|never)|^\W*|\b(?:please|kindly|pls),? "
    r"|\b(?:should|must|needs? to|ought to|can(?= not)) "
    r"|\b(?:urge|ask|asking|implore|encourage|beg|request|want|like|call on|hope|recommend)s? "
    r"(?:[\w.]+ ){0,5}?(?:to |that (?:\w+ ){1,3}?|you (?:will )?))"
    r"(?P<fill>(?:(?:\w+ly|do|not|never|to|be|please|just|continue|consider|vote|ever|even) ){0,4})"
    r"(?:(?P<go>approve|adopt|implement|finali[sz]e|pass|allow|permit|grant|authori[sz]e|enact"
    r"|issue|proceed|(?:move|go) (?:forward|ahead)|support|accept|extend|expand|build|require|let)"
    r"|(?P<halt>reject|den(?:y|ie)|withdrawn?|stop|oppose|reconsider|rethink|halt|scrap|block|drop)"
    rf"|(?P<keep>{KEEP})|(?P<cut>{CUT}|{CURB})|(?P<touch>change|alter|modif(?:y|ie)|touch|do))"
    r"(?:p?e?d|ing)?\b"
)
_NEGATION = re.compile(r"\b(?:not(?! only)|never|no)\b")
_NOUNS = (
    r"(?:propos\w+|rul(?:e|es|ing|emaking)|regulat\w+|plans?|projects?|polic(?:y|ies)|actions?"
    r"|measures?|changes?|amendments?|permits?|applications?|licen[sc]e|review|order|idea|bill"
    r"|initiative|petition|decision|program)\b"
)
_PREPOSITION = r"\W*(?:(?:of|for|to|with|on) )?"
_THE_PROPOSAL = re.compile(
    rf"{_PREPOSITION}(?:(?:this|it|these|that)?\W*$|(?:this|it)(?:[,.!;]| (?:because|as|and|for) )"
    rf"|(?:(?:th(?:e|is|ese)|your|any|such) )?(?:(?!to |of |and )[\w'-]+ ){{0,3}}?{_NOUNS})"
)
_THE_PRESENT = re.compile(r"\b(?:current|existing|present|old|status quo)\b(?! propos)")
_ALTERNATIVE = re.compile(
    r"\b(?:no[- ]action|no[- ]build|instead|rather than|(?:an|the|another) alternative"
    r"|recommendations? (?:by|of|from)|str(?:ong|ict)er|tougher|strengthened)\b"
)
_LESS = re.compile(rf"\b(?:{CUT}|{CURB})\b")
_SAME = re.compile(rf"\b(?:{KEEP})\b")
_FAULT = (
    r"terrible|horrible|awful|bad|ridiculous|absurd|insan\w+|crazy|outrage\w*|unacceptable|wrong"
    r"|unfair|unreasonable|unnecessary|unsafe|dangerous|disast\w+|mistake|nightmare|disgrace\w*"
    r"|sham\w*|flawed|inadequate|misguided|illegal|unlawful|arbitrary|detriment\w*|harmful|stupid"
    r"|reckless|unethical|failure|burdensome|unconscionable|insufficient|too (?:\w+)"
)
_MERIT = (
    r"great|good|excellent|wonderful|fantastic|perfect|sensible|reasonable|beneficial|overdue"
    r"|necessary|needed|welcome|right|improvement|helpful|fair|better|win"
)
_JUDGEMENT = re.compile(
    rf"(?:^\W*(?:this|what an?)|\bthis(?= is| would| will)|\b{_NOUNS})(?: [\w'%-]+,?){{0,12}}?"
    r" (?:is|are|be|seems?|sounds?) (?P<fill>(?:[\w-]+ ){0,3}?)"
    rf"(?:(?P<pro>{_MERIT})|{_FAULT})\b"
    rf"|\b(?:(?P<good>{_MERIT})|{_FAULT}) (?:idea|proposal|plan|rule|policy|decision)\b"
)
_FALLS_SHORT = re.compile(
    r"\btoo (?:lenient|weak|lax|strict|costly|broad|vague)\b|\bnot go far enough\b"
    r"|\b(?:should|must|needs? to) be (?:much )?(?:str(?:ong|ict)er|tougher|strengthened)\b"
    r"|\bhands off\b|\bleave (?:\w+ ){1,5}alone\b|\bshame on\b"
)
_PROCEDURE = re.compile(
    r"\b(?:exten\w+|reopen\w*|more time)\b.{0,50}\b(?:comment (?:period|deadline)|to comment)\b"
    r"|\bcomment (?:period|deadline)\b.{0,40}\b(?:extended|extension|reopened)\b"
    r"|\b(?:hold|request\w*|schedule|convene)\b.{0,50}\b(?:hearings?|public meetings?)\b"
)
_SUGGESTS = re.compile(
    r"\b(?:(?:i|we)(?:'d)? (?:\w+ ){0,2}(?:suggest|recommend|propose)|why not|how about|what about"
    r"|(?:my|our|one|a|another) (?:suggestion|recommendation)"
    r"|(?:better|another) (?:solution|option)"
    r"|(?:please|should|could|to) (?:also )?(?:consider|add|include|provide|install|publish|study"
    r"|clarify|exempt|create|offer|explore|look into|post|set up)|(?:should|could|please) also)\b"
    r"|^\W*(?:consider|add|maybe|perhaps)\b"
)
_ASKS = re.compile(r"\b(?:should|must|needs? to|please|urge|request|ask|would like)\b")
_FEELS = re.compile(
    rf"\b(?:{_FAULT}|{_MERIT}|{KEEP}|not|no|never|will|would|need\w*|want\w*|hope|believe|think"
    r"|feel|concern\w*|worr\w+|love|like|hate|support\w*|oppos\w+|against|agree|yes|stop|benefit\w*"
    r"|help\w*|hurt\w*|harm\w*|risks?|threat\w*|damag\w+|destr\w+|ruin\w*|kill\w*|vital|essential"
    r"|critical\w*|crucial|valu\w+|treasure\w*|deserve\w*|problems?|important (?:to|for))\b|!"
)


def lean(sentence: str, proposal: Proposal) -> float:
    text = plain(sentence[:LONGEST_SENTENCE])
    if text.endswith("?") or _PROCEDURE.search(text):
        return 0.0
    leans = [*_attitudes(text, proposal), *_directives(text, proposal), *_judgements(text)]
    return max(-OUTRIGHT, min(OUTRIGHT, sum(leans)))


def novelty(sentence: str) -> float:
    """From 0 to 1: how surely it asks for something, whatever becomes of the proposal."""
    text = plain(sentence[:LONGEST_SENTENCE])
    cues = ((_PROCEDURE, 0.95), (_SUGGESTS, 0.75), (_ASKS, 0.3))
    return next((chance for cue, chance in cues if cue.search(text)), 0.0)


def opinionated(sentence: str) -> bool:
    return bool(_FEELS.search(plain(sentence[:LONGEST_SENTENCE])) or novelty(sentence))


def _attitudes(text: str, proposal: Proposal) -> Iterator[float]:
    for found in _ATTITUDE.finditer(text):
        sign = _sign(bool(found["pro"]), found)
        if sign > 0 and _ALTERNATIVE.search(text, found.end()):
            own = _THE_PROPOSAL.match(_object(found)) and not _ALTERNATIVE.search(_object(found))
            yield CLEAR if own else -OUTRIGHT
        else:
            yield sign * _bearing(_object(found), proposal)


def _directives(text: str, proposal: Proposal) -> Iterator[float]:
    for found in _DIRECTIVE.finditer(text):
        passive = "be" in found["fill"].split()
        target = _subject(found) if passive else _object(found)
        sign = _sign(not found["halt"], found)
        if found["keep"]:
            yield sign * {Aim.CUT: -CLEAR, Aim.SAFEGUARD: HINT, Aim.ALLOW: 0}[proposal.aim]
        elif found["cut"] and _THE_PROPOSAL.match(target) and proposal.direction > 0:
            yield -sign * HINT
        elif found["cut"]:
            about = proposal.direction < 0 and (sign < 0 or _shares_words(target, proposal))
            yield sign * CLEAR if about else -HINT * (sign < 0)
        elif found["touch"]:
            yield -CLEAR * (sign < 0)
        elif sign < 0:
            # "Do not let them ruin it" is a protest, whatever the proposal's direction.
            yield -OUTRIGHT if _THE_PROPOSAL.match(target) else -1.5 * HINT
        else:
            yield _bearing(target, proposal) * 0.75


def _judgements(text: str) -> Iterator[float]:
    if _FALLS_SHORT.search(text):
        yield -OUTRIGHT
    elif (found := _JUDGEMENT.search(text)) and not _THE_PRESENT.search(text, 0, found.start()):
        yield CLEAR * _sign(bool(found["pro"] or found["good"]), found)


def _bearing(target: str, proposal: Proposal) -> float:
    """What being for this thing says about the proposal."""
    less, same = _LESS.search(target), _SAME.search(target)
    if proposal.aim is Aim.CUT and (less or same):
        return -OUTRIGHT if same and (not less or same.start() < less.start()) else OUTRIGHT
    if _THE_PRESENT.search(target):
        return -HINT
    if _THE_PROPOSAL.match(target):
        return OUTRIGHT
    weight = CLEAR if _shares_words(target, proposal) or not proposal.stems else HINT
    if proposal.aim is Aim.CUT:
        return -weight
    if proposal.direction < 0:
        return weight if less else HINT
    return -HINT if less or same else weight


def _sign(favourable: bool, found: re.Match[str]) -> int:
    words = found[0] if found.re is _DIRECTIVE else found["fill"] or ""
    return 1 if favourable != bool(_NEGATION.search(words)) else -1


def _object(found: re.Match[str]) -> str:
    return " ".join(found.string[found.end() :].split()[:OBJECT_WORDS])


def _subject(found: re.Match[str]) -> str:
    return " ".join(found.string[: found.start()].split()[-OBJECT_WORDS:]) or "something"


def _shares_words(target: str, proposal: Proposal) -> bool:
    return not proposal.stems.isdisjoint(stems(target))
