"""Who asks whom to do what. A missed request costs less than an invented one.

The parser often misreads orders and subjunctives, so an ask is followed word by word from its
cue, and the tree only says who speaks and where the clause ends.
"""

from collections.abc import Sequence

from analysis.frames import vocabulary as words
from analysis.frames.actions import quote_action, verb_after
from analysis.frames.parser import Parse, Word
from analysis.frames.parties import is_asserted, is_party, is_quoted, name_of, party_in, speaker_of
from analysis.frames.syntax import (
    AUXILIARIES,
    SUBJECTS,
    is_negated,
    is_passive,
    is_verb,
    subject_of,
)
from analysis.frames.types import Request

LONGEST_PARTY = 14
# A longer one is most often a list or a page footer that was read into the sentence.
LONGEST_SUBJECT = 24
_OPENS_THING = ("DT", "JJ", "JJR", "NN", "NNS", "CD", "VBG")


def find_requests(parse: Parse) -> tuple[Request, ...]:
    """An action is an order ("raise it"), a thing ("a hearing") or a whole clause.

    A clause keeps its own "not" ("it should not be closed"), and so is not marked as negated.
    """
    found: list[Request] = []
    for cue in parse.words:
        request = _performative(parse, cue) or _order(parse, cue) or _obligation(parse, cue)
        if request and _has_substance(request.action):
            is_new = not any(request.action in other.action for other in found)
            if is_new and not any(other.action in request.action for other in found):
                found.append(request)
    return tuple(found)


def _has_substance(action: str) -> bool:
    plain = " ".join(action.lower().replace("’", "'").split())
    return bool(plain) and not words.EMPTY_ACTION.match(plain) and not plain.endswith("should be")


def _performative(parse: Parse, cue: Word) -> Request | None:
    """As in "we urge the agency to act", "I ask that you act" and "we recommend acting"."""
    is_wish = cue.lemma in words.WISHING
    if not (is_wish or cue.lemma in words.ASKING) or not (speaker := speaker_of(parse, cue)):
        return None
    rest = parse.words[cue.index + 1 :]
    if cue.lemma in words.ADDRESSING:
        if not rest or rest[0].lower not in ("on", "upon", "with", "to", "for"):
            return None
        rest = rest[rest[0].lower != "for" :]
    request = _infinitive(parse, cue, rest) or _clause(parse, rest)
    if is_wish and (not request or words.AUTHORITIES.isdisjoint(request.addressee.lower().split())):
        return None
    request = request or _thing(parse, cue, rest)
    return request._replace(speaker=name_of(parse, speaker)) if request else None


def _infinitive(parse: Parse, cue: Word, rest: Sequence[Word]) -> Request | None:
    """Reads "the agency (not) to act"."""
    if rest and rest[0].lower == "for":
        rest = rest[1:]
    for count, word in enumerate(rest[: LONGEST_PARTY + 1]):
        if word.lower == "to" or word.lower in words.NOT:
            verb, negated = verb_after(rest[count:])
            if verb and not count and cue.lemma in words.ASKING_FOR_THINGS:
                return _to_do(parse, "", verb, negated)
            if verb and (party := party_in(parse, rest[:count])):
                return _to_do(parse, party, verb, negated)
        elif word.lower == "that" or word.tag == "MD" or (is_verb(word) and word.dep != "amod"):
            break
    return None


def _clause(parse: Parse, rest: Sequence[Word]) -> Request | None:
    """Reads "that the agency (should) (not) act", or "that the bridge be kept open"."""
    opener = next((place for place, word in enumerate(rest[:3]) if word.lower == "that"), -1)
    addressee = party_in(parse, rest[: max(opener, 0)])
    rest = rest[opener + 1 :]
    if not rest or rest[0].tag in ("VBG", "WRB", "WP", "IN", "TO", ":", ","):
        return None
    for count, word in enumerate(rest[1 : LONGEST_PARTY + 1], start=1):
        before = rest[count - 1]
        if not _opens_predicate(word, before):
            continue
        if before.tag in ("TO", "IN", "WDT", "WP"):
            return None
        verb, negated = verb_after(rest[count + (word.lower in words.MODALS) :])
        party = party_in(parse, rest[:count])
        if verb and party and verb.lower != "be":
            return _to_do(parse, party, verb, negated)
        if party and word.tag == "VBZ" and word.lemma not in ("be", "have", "do"):
            return _to_do(parse, party, word, False)
        if (verb or opener >= 0) and rest[0].lower not in ("i", "you"):
            action = quote_action(parse, rest[0].index, verb or word)
            return Request("", addressee or "", action, False)
        return None
    return None


def _opens_predicate(word: Word, before: Word) -> bool:
    return (
        word.lower in words.MODALS | words.NOT
        or (word.lower in words.ORDERS and before.lower in words.AUTHORITIES)
        or (is_verb(word) and word.dep not in ("amod", "acl", "relcl", "compound"))
    )


def _thing(parse: Parse, cue: Word, rest: Sequence[Word]) -> Request | None:
    """Reads "raising the bridge", "a public hearing" or "against the change"."""
    if len(rest) < 2:
        return None
    negated = rest[0].lower in ("against", "not")
    if negated or rest[0].lower == "for":
        rest = rest[1:]
    elif cue.lemma not in words.ASKING_FOR_THINGS:
        return None
    first, opening = rest[0], {word.lower for word in rest[:3]}
    if first.tag not in _OPENS_THING or first.lower in words.VAGUE or "following" in opening:
        return None
    if first.tag != "VBG" and not opening.isdisjoint(words.AUTHORITIES):
        return None
    return Request("", "", quote_action(parse, first.index, first, negated=negated), negated)


def _order(parse: Parse, cue: Word) -> Request | None:
    """As in "please (do not) act", or a clause that opens with a bare order."""
    if cue.lower in ("please", "pls"):
        if cue.index and parse.words[cue.index - 1].lower in ("to", "they", "not"):
            return None
        verb, negated = verb_after(parse.words[cue.index + 1 :])
    elif _opens_clause(parse, cue):
        verb, negated = verb_after(parse.words[cue.index :])
        if verb and not _is_bare_order(parse, verb, negated):
            return None
    else:
        return None
    return _to_do(parse, "", verb, negated) if verb and not is_quoted(parse, verb) else None


def _opens_clause(parse: Parse, word: Word) -> bool:
    if word.lower in ("to", "not") or word.index == 0:
        return word.lower not in ("to", "not")
    before = parse.words[word.index - 1]
    if before.lower == ",":
        verb = word.head if word.dep == "aux" and word.head else word
        return verb.dep == "ROOT"
    is_bullet = before.index == 0 and before.tag in ("CC", ":", "NFP")
    return is_bullet or before.tag in (".", "LS") or before.lower == ";"


def _is_bare_order(parse: Parse, verb: Word, negated: bool) -> bool:
    if verb.lower not in words.ORDERS or parse.words[-1].lower == "?":
        return False
    if negated:
        return not verb.dependent(*SUBJECTS)
    following = parse.words[verb.index + 1 : verb.index + 2]
    if not following or following[0].tag in (".", ":", "MD", "VBZ", "CC"):
        return False
    is_main = verb.dep in ("ROOT", "ccomp", "conj") and not verb.dependent(*SUBJECTS, "aux")
    is_idiom = words.NO_ORDER.match(parse.quote(verb.index, len(parse.words) - 1))
    return verb.tag in ("VB", "VBP") and is_main and not is_idiom


def _obligation(parse: Parse, cue: Word) -> Request | None:
    """As in "the agency should act", "it needs to act" and "the bridge must be kept open"."""
    if cue.lower not in ("should", "must", "ought", "need", "needs"):
        return None
    rest = parse.words[cue.index + 1 :]
    verb, negated = verb_after(rest)
    top = cue.head if cue.dep == "aux" and cue.head else cue
    subject = subject_of(top)
    if not (verb and subject and subject.index < cue.index and is_asserted(parse, top)):
        return None
    is_need = cue.lower.startswith("need")
    if is_need and (rest[0].lower != "to" or cue.dependent("aux") or is_negated(cue, parse)):
        return None
    if _is_forecast(verb):
        return None

    duty = verb if negated else _compelled(parse, verb)
    if is_party(subject) and duty.lower != "be" and (negated or not is_negated(top, parse)):
        # "Must" and "need to" also describe what others put up with.
        is_ask = cue.lower == "should" or subject.lower in words.AUTHORITIES
        if duty.lower in words.ORDERS or (is_ask and subject.lower not in ("you", "they")):
            return _to_do(parse, name_of(parse, subject), duty, negated)
        return None
    if subject.lower == "we" and verb.lower in words.ORDERS - words.EVERYDAY:
        return _to_do(parse, "", verb, negated)
    if subject.lower in words.VAGUE | words.FIRST_PERSON | {"you", "they"}:
        return None
    if cue.index - subject.first > LONGEST_SUBJECT:
        return None
    if cue.lower != "should" and not _prescribes(verb):
        return None
    return Request("", "", quote_action(parse, subject.first, verb), False)


def _compelled(parse: Parse, verb: Word) -> Word:
    """The "pay" of "be made to pay" and "have to pay"; otherwise the verb itself."""
    rest = parse.words[verb.index + 1 :]
    if verb.lower == "be" and rest and rest[0].lower in words.COMPELLED:
        rest = rest[1:]
    elif verb.lower != "have":
        return verb
    duty, negated = verb_after(rest)
    return duty if duty and not negated and rest[0].lower == "to" else verb


def _main(verb: Word) -> Word:
    return verb.head if verb.dep in AUXILIARIES and verb.head else verb


def _prescribes(verb: Word) -> bool:
    main = _main(verb)
    return main.lemma in ("remain", "stay") or (is_passive(main) and main.lemma in words.ORDERS)


def _is_forecast(verb: Word) -> bool:
    """Also a regret: "it should have been built"."""
    said = [_main(verb), *_main(verb).dependents("acomp", "attr")]
    is_regret = verb.lower == "have" and verb.dep == "aux"
    return is_regret or any(word.lower in words.FORECASTS for word in said)


def _to_do(parse: Parse, addressee: str, verb: Word, negated: bool) -> Request | None:
    if verb.lower in words.ASIDES:
        return None
    # To "only open it at night" is not to "open it at night".
    before = [word.lower for word in parse.words[max(verb.index - 2, 0) : verb.index]]
    first = verb.index - (before[-1:] == ["only"] and before[0] != "not")
    return Request("", addressee, quote_action(parse, first, verb, negated=negated), negated)
