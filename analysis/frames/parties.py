"""Who speaks in a sentence, and who can be asked."""

from collections.abc import Sequence
from itertools import takewhile

from analysis.frames import vocabulary as words
from analysis.frames.parser import Parse, Word
from analysis.frames.syntax import (
    AUXILIARIES,
    SUBJECTS,
    is_negated,
    is_passive,
    is_verb,
    subject_of,
)


def speaker_of(parse: Parse, cue: Word) -> Word | None:
    """The subject of a verb of asking, if it is the writer who asks, and asks now."""
    subject = subject_of(cue)
    if not subject or not is_verb(cue) or is_passive(cue):
        return None
    top = cue
    while top.head and not top.dependent(*SUBJECTS):
        if top.dep != "conj" and top.head.lemma not in words.LEADING_IN:
            return None
        if top.dep == "conj" and top.tag in ("VBP", "VBZ"):
            break
        top = top.head
    helpers = {word.lower for word in top.dependents(*AUXILIARIES)}
    is_past = top.tag in ("VBD", "VBN") or helpers & {"was", "were", "did", "could", "might"}
    if is_past or is_negated(cue, parse) or is_negated(top, parse) or not is_asserted(parse, top):
        return None
    if subject.lower in words.FIRST_PERSON:
        return subject
    is_formal = cue.lemma in words.FORMAL_ASKING and top.tag != "VBG"
    return subject if is_formal and _may_be_the_writer(parse, subject) else None


def _may_be_the_writer(parse: Parse, subject: Word) -> bool:
    """Organisations write of themselves by name."""
    name = [word.lower for word in parse.words[subject.first : subject.index + 1]]
    is_named = subject.tag.startswith("NNP") or name[0] == "our"
    return is_named and (words.AUTHORITIES | words.THINGS | words.TITLES).isdisjoint(name)


def is_asserted(parse: Parse, verb: Word) -> bool:
    """Whether the writer says it in their own voice: not a condition, a question or a report."""
    if is_quoted(parse, verb) or parse.words[-1].lower == "?":
        return False
    for word in verb.lineage():
        if not word.head or word.dep in ("conj", "parataxis") or _follows_heading(parse, word):
            continue
        # Of two clauses joined by a comma, the parser hangs the first on the second.
        is_spliced = word.index < word.head.index and word.head.lemma not in words.REPORTING
        if word.dep != "ccomp" or not (is_spliced or _is_own_belief(parse, word.head)):
            return False
    return True


def _follows_heading(parse: Parse, verb: Word) -> bool:
    """As in "Recommendation: we urge it"."""
    subject = verb.dependent(*SUBJECTS)
    before = parse.words[: subject.first] if subject else []
    return bool(before) and before[-1].lower == ":" and not any(map(is_verb, before))


def _is_own_belief(parse: Parse, verb: Word) -> bool:
    subject = subject_of(verb)
    if not subject or verb.lemma not in words.BELIEVING or is_negated(verb, parse):
        return False
    return subject.lower in words.FIRST_PERSON or (
        verb.lower == "believes" and _may_be_the_writer(parse, subject)
    )


def is_quoted(parse: Parse, word: Word) -> bool:
    return sum(each.lower == '"' for each in parse.words[: word.index]) % 2 == 1


def is_party(word: Word) -> bool:
    return word.lower in words.PARTIES or (word.tag == "NNP" and word.lower not in words.THINGS)


def party_in(parse: Parse, span: Sequence[Word]) -> str | None:
    """The name that the words open with, if it is of someone who can be asked."""
    named = list(takewhile(_continues_name, span))
    heads = takewhile(lambda word: word.lower != "of", named)
    if not any(is_party(word) and not _qualifies(word, named) for word in heads):
        return None
    return parse.quote(named[0].index, named[-1].index)


def _continues_name(word: Word) -> bool:
    return word.lower == "of" or word.tag not in (",", "IN", "RB", "UH", "-LRB-", "WP", "WDT")


def _qualifies(word: Word, name: Sequence[Word]) -> bool:
    """As "railroad" does in "the railroad bridge"."""
    return word.dep in ("compound", "poss", "amod", "nmod") and word is not name[-1]


def name_of(parse: Parse, head: Word) -> str:
    """A noun phrase, less its asides: "We", of "We, the owners of two marinas,"."""
    tail = list(takewhile(_continues_name, parse.words[head.index + 1 : head.last + 1]))
    if head.tag == "PRP" and not head.dependent("conj"):
        return parse.quote(head.index, head.index)
    return parse.quote(head.first, (tail or [head])[-1].index)
