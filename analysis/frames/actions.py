"""Where the words of an ask begin and end."""

from analysis.abbreviations import word_set
from analysis.frames.parser import Parse, Word
from analysis.frames.syntax import AUXILIARIES, SUBJECTS, is_verb

_REASONS = word_set("because since as so although though whereas otherwise")
_LOOSE_ENDS = word_set("""
    and or but so please thanks that to the as , . ; : ! ? - -- – — ( [ ... … * /
""")
_STOPS = word_set("; ! ? -- — ... … please thank thanks because")
_CLOSERS = {"(": ")", "[": "]", "“": "”"}


def quote_action(parse: Parse, first: int, verb: Word, *, negated: bool = False) -> str:
    """From the first word to the end of the verb's clause, less the reasons given for it."""
    last = verb.index
    for word in parse.words[verb.index + 1 :]:
        if _opens_another_clause(parse, word, verb, negated):
            break
        last = word.index
    while last > verb.index and _is_loose(parse.words[last]):
        last -= 1
    action = parse.quote(first, last)
    for opener, closer in _CLOSERS.items():
        if action.count(opener) > action.count(closer):
            action = action[: action.rindex(opener)].rstrip()
    return action


def _is_loose(word: Word) -> bool:
    return word.lower in _LOOSE_ENDS or word.tag in (".", ":", ",")


def _opens_another_clause(parse: Parse, word: Word, verb: Word, negated: bool) -> bool:
    before = parse.words[word.index - 1]
    if word.lower in _STOPS or (word.lower == "." and _ends_sentence(parse, word)):
        return True
    if before.lower == "," and word.lower in ("which", "thereby", "especially"):
        return word.lower == "which" and word.index - verb.index > 4
    for head in word.lineage():
        subject = head.dependent(*SUBJECTS)
        if head.index <= verb.index:
            return False
        if word is subject and head.dep in ("ROOT", "parataxis") and word.tag == "PRP":
            return True
        if head.first != word.index and not (subject and subject.first == word.index):
            continue
        if head.dep == "advcl" and word.lower in _REASONS and subject:
            return word.lower != "as" or head.tag != "VBN"
        if not is_verb(head):
            continue
        if head.dep in ("ROOT", "parataxis") and subject:
            return True
        if head.dep == "conj" and head.head and head.head.index <= verb.index:
            # "Do not close it, and fix the hinge": the second is not forbidden.
            turns = negated and before.lower in ("and", "but", ",")
            if subject or head.dependent(*AUXILIARIES, "neg") or turns:
                return bool(subject) or turns or head.dependent("neg") is not None
    return False


def _ends_sentence(parse: Parse, stop: Word) -> bool:
    following = parse.words[stop.index + 1 : stop.index + 2]
    return not following or following[0].tag != "CD"
