"""What a sentence says outright: a verdict, or a request, and whether it is about the proposal.

A lean is in log-odds: above zero for the proposal, below it against.
"""

import re
from collections.abc import Iterator

from analysis.opinions.ideas import procedural
from analysis.opinions.proposal import Aim, Proposal
from analysis.opinions.words import CURB, CUT, FAULT, KEEP, MERIT, NEGATION, plain

OUTRIGHT, CLEAR, HINT = 4.0, 2.5, 1.0
OBJECT_WORDS = 9
# What "protect it" says.
_PLEAS = {Aim.CUT: -CLEAR, Aim.SAFEGUARD: HINT, Aim.ALLOW: -HINT}

_FILL = (
    r"(?:(?:\w+ly|am|are|'m|'re|do|does|did|will|would|can|must|have|like|want|wish|write|writing"
    r"|to|today|also|too|all|both|very|much|so|in|full|strong|total|complete|stand|remain|express"
    r"|voice|register|state|offer|add|submit|this|letter|comment|my|our|not|never|no|100%|and)"
    r",? ){0,8}?"
)
_ATTITUDE = re.compile(
    r"(?:^\W*|\b(?:i|we)\b ?|\b(?:my|our|letter|comments?) "
    r"|(?P<others>(?<!who )(?<!that )\b(?:(?:is|are|stands) |(?=supports|opposes|objects))))"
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
    r"\b(?:no[- ]action|no[- ]build|(?:an|the|another) alternative|recommendations? (?:by|of|from)"
    r"|(?:str(?:ong|ict)er|tougher) (?:\w+ ){0,3}than)\b|\binstead\W*$"
    r"|'s (?:recommendation|concern|objection|alternative)"
)
_SOMEONE = re.compile(
    r"\b(?:congress(?:wo)?man|senator|representative|rep|mayor|governor|positions?|comments?|letter)\b"
)
_LESS = re.compile(rf"\b(?:{CUT}|{CURB})\b")
_SAME = re.compile(rf"\b(?:{KEEP}|continu\w+)\b")
_MORE = re.compile(r"\b(?:expan\w+|enlarg\w+|increas\w+|creat\w+|designat\w+)\b")
_ACTING = re.compile(r"\W*(?:(?:to|of|the) )*(?:any|all|attempts?|efforts?|\w+ing)\b")
_JUDGEMENT = re.compile(
    rf"(?:^\W*(?:this|what an?)|\bthis(?= is| would| will)|\b{_NOUNS})(?: [\w'%-]+,?){{0,12}}?"
    r"(?<! that)(?<! which) (?:is|are|be|seems?|sounds?) (?P<fill>(?:[\w-]+ ){0,3}?)"
    rf"(?:(?P<pro>{MERIT})|{FAULT})\b"
    rf"|\b(?:(?P<good>{MERIT})|{FAULT}) (?:idea|proposal|plan|rule|policy|decision)\b"
)
_FALLS_SHORT = re.compile(
    r"\btoo (?:lenient|weak|lax|strict|costly|broad|vague)\b|\bnot go far enough\b"
    r"|\b(?:should|must|needs? to) be (?:much )?(?:str(?:ong|ict)er|tougher|strengthened)\b"
    r"|\bhands off\b|\bleave (?:\w+ ){1,5}alone\b|\bshame on\b"
)


def lean(sentence: str, proposal: Proposal) -> float:
    text = plain(sentence)
    if text.endswith("?") or procedural(text):
        return 0.0
    leans = [*_attitudes(text, proposal), *_directives(text, proposal), *_judgements(text)]
    return max(-OUTRIGHT, min(OUTRIGHT, sum(leans)))


def _attitudes(text: str, proposal: Proposal) -> Iterator[float]:
    for found in _ATTITUDE.finditer(text):
        sign = _sign(bool(found["pro"]), found)
        bearing = _bearing(_object(found), proposal)
        if sign > 0 and found["others"] is not None and bearing != OUTRIGHT:
            continue  # "The harbor supports many jobs."
        # Praise for an alternative is opposition, unless the proposal is named first.
        alternative = _ALTERNATIVE.search(text, found.end())
        if sign > 0 and alternative:
            named = _THE_PROPOSAL.match(text[found.end() : alternative.start()] + " other")
            yield CLEAR if named else -OUTRIGHT
        elif abs(bearing) < OUTRIGHT and _SOMEONE.search(_object(found)):
            continue  # there is no telling which side they are on
        elif 0 < sign * bearing < OUTRIGHT and " but " in text[found.end() :]:
            yield -HINT  # "I am for clean power, but not here."
        elif sign < 0 and abs(bearing) == HINT and not _THE_PRESENT.search(_object(found)):
            yield -CLEAR  # an objection in other words than the proposal's is still one
        else:
            yield sign * bearing


def _directives(text: str, proposal: Proposal) -> Iterator[float]:
    for found in _DIRECTIVE.finditer(text):
        passive = "be" in found["fill"].split()
        target = _subject(found) if passive else _object(found)
        sign = _sign(not found["halt"], found)
        if found["keep"]:
            yield sign * _PLEAS[proposal.aim]
        elif found["cut"] and _THE_PROPOSAL.match(target) and not proposal.named_in(found["cut"]):
            yield _undoing(target, proposal) * sign
        elif found["cut"]:
            named = proposal.named_in(target) or target.startswith(("it ", "them"))
            about = proposal.direction < 0 and (sign < 0 or named)
            yield sign * CLEAR if about else -HINT * (sign < 0)
        elif found["touch"]:
            yield -CLEAR * (sign < 0)
        elif sign < 0:
            # "Do not let them ruin it" is a protest, whatever the proposal's direction.
            yield -OUTRIGHT if _THE_PROPOSAL.match(target) else -1.5 * HINT
        elif found["halt"] or found["go"] not in ("let", "build", "issue"):
            yield _bearing(target, proposal) * 0.75


def _undoing(target: str, proposal: Proposal) -> float:
    """To "cancel this plan" is against it, but to "cancel it" may be the plan."""
    if re.search(rf"\b{_NOUNS}", target):
        return -CLEAR
    return CLEAR if proposal.aim is Aim.CUT else -HINT * proposal.direction


def _judgements(text: str) -> Iterator[float]:
    if _FALLS_SHORT.search(text):
        yield -OUTRIGHT
    elif (found := _JUDGEMENT.search(text)) and not _THE_PRESENT.search(text, 0, found.start()):
        yield CLEAR * _sign(bool(found["pro"] or found["good"]), found)


def _bearing(target: str, proposal: Proposal) -> float:
    """What being for this thing says about the proposal."""
    less, same = _LESS.search(target), _SAME.search(target)
    own = _THE_PROPOSAL.match(target)
    if proposal.aim is Aim.CUT and (less or same) and not (own and "propos" in own[0]):
        return -OUTRIGHT if same and (not less or same.start() < less.start()) else OUTRIGHT
    if _THE_PRESENT.search(target):
        return -HINT
    if own:
        return OUTRIGHT
    weight = CLEAR if proposal.named_in(target) or not proposal.stems else HINT
    if proposal.aim is Aim.CUT:
        # The proposal acts on a thing: to be for the thing itself is to be against that.
        return weight if _ACTING.match(target) and not _MORE.search(target) else -weight
    if proposal.direction < 0:
        return weight if less else HINT
    return -HINT if less or same else weight


def _sign(favourable: bool, found: re.Match[str]) -> int:
    words = found[0] if found.re is _DIRECTIVE else found["fill"] or ""
    return 1 if favourable != bool(NEGATION.search(words)) else -1


def _object(found: re.Match[str]) -> str:
    return " ".join(found.string[found.end() :].split()[:OBJECT_WORDS])


def _subject(found: re.Match[str]) -> str:
    return " ".join(found.string[: found.start()].split()[-OBJECT_WORDS:]) or "something"
