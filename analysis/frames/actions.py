"""Where the words of an ask begin and end."""

import re
from collections.abc import Sequence

from analysis.abbreviations import word_set
from analysis.frames.parser import Parse, Word
from analysis.frames.syntax import SUBJECTS, is_verb
from analysis.frames.vocabulary import MODALS, NOT, ORDERS

_FILLERS = word_set("please pls kindly just also instead then so therefore now first , to")
_REASONS = word_set("because since as so although though whereas otherwise")
_CONDITIONS = word_set("if when whenever unless until while once where that")
_PRONOUNS = word_set("i we it they you there this")
_JOINERS = word_set(", - – and but")
_LOOSE_ENDS = word_set("and or but so the as ( [ * /")
_STOPS = word_set("; ! ? -- — ... … • please thank thanks because")
_CLOSERS = {"(": ")", "[": "]", "“": "”"}
_FOOTNOTE = re.compile(r"(?<=[a-z)”])[.,]\d{1,3}$")


def verb_after(rest: Sequence[Word]) -> tuple[Word | None, bool]:
    """The plain verb that comes next, past adverbs, and whether a "not" came first."""
    negated = False
    for word, following in zip(rest, [*(each.lower for each in rest[1:]), ""], strict=False):
        if word.lower in NOT or (word.lower, following) == ("no", "longer"):
            negated = following not in ("only", "just")
        elif word.lower in ORDERS or word.lower == "be":
            return word, negated
        elif word.lower in _FILLERS or word.tag in ("RB", "RBR"):
            continue
        elif word.lower != "do" or following not in NOT:
            is_plain = word.tag in ("VB", "VBP") and word.lower == word.lemma
            return (word if is_plain else None), negated
    return None, negated


def quote_action(parse: Parse, first: int, verb: Word, *, negated: bool = False) -> str:
    """From the first word to the end of the verb's clause, less the reasons given for it."""
    last = verb.index
    for word in parse.words[verb.index + 1 :]:
        if _is_stop(parse, word, verb) or _opens_another_clause(parse, word, verb, negated):
            break
        last = word.index
    while last > verb.index and _is_loose(parse.words[last]):
        last -= 1
    action = _FOOTNOTE.sub("", parse.quote(first, last))
    for opener, closer in _CLOSERS.items():
        if action.count(opener) > action.count(closer):
            action = action[: action.rindex(opener)].rstrip()
    return action


def _is_loose(word: Word) -> bool:
    return word.lower in _LOOSE_ENDS or word.tag in (".", ":", ",", "HYPH", "NFP")


def _is_stop(parse: Parse, word: Word, verb: Word) -> bool:
    """The ends that show without a parse."""
    before, after = parse.words[word.index - 1], parse.words[word.index + 1 : word.index + 2]
    if word.lower in _STOPS or (word.lower == "." and not (after and after[0].tag == "CD")):
        return True
    if before.lower == "," and word.lower in ("which", "thereby"):
        return word.index - verb.index > 4
    said = {each.lower for each in parse.words[verb.index : word.index]}
    is_subject = word.lower in _PRONOUNS and any(is_verb(w) or w.lower in MODALS for w in after)
    return before.lower in _JOINERS and is_subject and said.isdisjoint(_CONDITIONS)


def _opens_another_clause(parse: Parse, word: Word, verb: Word, negated: bool) -> bool:
    is_joined = parse.words[word.index - 1].lower in _JOINERS
    for head in word.lineage():
        if head.index <= verb.index:
            break
        subject = head.dependent(*SUBJECTS)
        if not is_verb(head) or word.index not in (head.first, subject and subject.first):
            continue
        if head.dep == "advcl" and word.lower in _REASONS and subject:
            return word.lower != "as" or not _compares(parse, word, head, verb)
        if head.dep in ("ROOT", "parataxis") and subject:
            return is_joined or subject.tag == "PRP"
        if head.dep == "conj" and head.head and head.head.index <= verb.index and is_joined:
            # "Do not close it, and fix the hinge": the second is not forbidden.
            joiner = head.head.dependent("cc")
            turns = negated and not (joiner and joiner.lower in ("or", "nor"))
            return bool(subject or turns or head.dependent("neg"))
    return False


def _compares(parse: Parse, marker: Word, head: Word, verb: Word) -> bool:
    """In "as long as it is safe" and "as it is now", "as" says what is asked, and not why."""
    near = [word.lower for word in parse.words[verb.index : marker.index + 3]]
    is_bare = not head.dependent("dobj", "attr", "acomp", "xcomp", "ccomp")
    return (
        near.count("as") > 1
        or "same" in near
        or "equal" in near
        or (is_bare and head.lemma in ("be", "do"))
    )
