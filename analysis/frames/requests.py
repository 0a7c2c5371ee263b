"""Who asks whom to do what. A missed request costs less than an invented one.

The parser often misreads orders and subjunctives, so an ask is followed word by word from its
cue, and the tree only says who speaks and where the clause ends.
"""

from collections.abc import Sequence
from itertools import takewhile

from analysis.abbreviations import word_set
from analysis.frames import vocabulary as words
from analysis.frames.actions import quote_action
from analysis.frames.parser import Parse, Word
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
_NOT = word_set("not n't nt never dont")
_FILLERS = word_set("please pls kindly just also instead then so therefore now first , to")
_MODALS = word_set("should must ought shall will would can could")
_VAGUE = word_set("it this that these those which what who he she one")


def find_requests(parse: Parse) -> tuple[Request, ...]:
    found: list[Request] = []
    for word in parse.words:
        for read in (_performative, _order, _obligation):
            request = read(parse, word)
            if request and _has_substance(request):
                if not any(request.action in other.action for other in found):
                    found.append(request)
                break
    return tuple(found)


def _has_substance(request: Request) -> bool:
    action = " ".join(request.action.lower().replace("’", "'").split())
    return bool(action) and not words.EMPTY_ACTION.match(action)


def _performative(parse: Parse, cue: Word) -> Request | None:
    """ "We urge the agency to act", "I ask that you act", "we recommend acting"."""
    is_wish = cue.lemma in words.WISHING
    if not (is_wish or cue.lemma in words.ASKING) or not (speaker := _speaker(parse, cue)):
        return None
    rest = parse.words[cue.index + 1 :]
    if rest and rest[0].lower in ("on", "upon", "with", "to") and cue.lemma in words.ADDRESSING:
        rest = rest[1:]
    elif cue.lemma in ("call", "appeal") and not (rest and rest[0].lower == "for"):
        return None
    request = _infinitive(parse, cue, rest) or _clause(parse, cue, rest)
    if is_wish and not (request and _is_authority(request.addressee)):
        return None
    request = request or _thing(parse, cue, rest)
    return request and request._replace(speaker=_name(parse, speaker))


def _speaker(parse: Parse, cue: Word) -> Word | None:
    """The writer, if it is the writer who asks, and asks now."""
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
    if is_past or is_negated(cue, parse) or is_negated(top, parse) or not _is_asserted(parse, top):
        return None
    if subject.lower in words.FIRST_PERSON:
        return subject
    is_named = subject.tag.startswith("NNP") or parse.words[subject.first].lower == "our"
    is_other = subject.lower in words.AUTHORITIES | words.THINGS or cue.dep == "ccomp"
    is_formal = cue.lemma in words.FORMAL_ASKING and top.tag != "VBG"
    return subject if is_named and is_formal and not is_other else None


def _infinitive(parse: Parse, cue: Word, rest: Sequence[Word]) -> Request | None:
    """ "... the agency (not) to act"."""
    if rest and rest[0].lower == "for":
        rest = rest[1:]
    for count, word in enumerate(rest[: LONGEST_PARTY + 1]):
        if word.lower == "to" or (word.lower in _NOT and count):
            verb, negated = _verb_after(rest[count:])
            if verb and (count or cue.lemma in words.ASKING_FOR_THINGS):
                party = _party(parse, rest[:count])
                if party is None:
                    return None
                return _to_do(parse, party, verb, negated)
        elif word.lower == "that" or word.tag == "MD" or (is_verb(word) and word.dep != "amod"):
            break
    return None


def _clause(parse: Parse, cue: Word, rest: Sequence[Word]) -> Request | None:
    """ "... that the agency (should) (not) act", or "that the bridge be kept open"."""
    opener = next((n for n, word in enumerate(rest[:3]) if word.lower == "that"), -1)
    rest = rest[opener + 1 :]
    if not rest or rest[0].tag in ("VBG", "WRB", "WP", ":", ",") or rest[0].lower in ("if", "for"):
        return None
    for count, word in enumerate(rest[1 : LONGEST_PARTY + 1], start=1):
        follows_party = rest[count - 1].lower in words.AUTHORITIES and word.lower in words.ORDERS
        is_predicate = is_verb(word) and word.dep not in ("amod", "acl", "relcl", "compound")
        if not (follows_party or is_predicate or word.lower in _MODALS | _NOT):
            continue
        if rest[count - 1].lower == "to" or rest[count - 1].tag in ("IN", "WDT", "WP"):
            return None
        verb, negated = _verb_after(rest[count + (word.lower in _MODALS) :])
        party = _party(parse, rest[:count])
        if verb and party and verb.lower != "be":
            return _to_do(parse, party, verb, negated)
        if (verb or opener >= 0) and rest[0].lower != "i" and cue.lemma not in words.WISHING:
            return Request("", "", quote_action(parse, rest[0].index, verb or word), False)
        return None
    return None


def _thing(parse: Parse, cue: Word, rest: Sequence[Word]) -> Request | None:
    """ "... raising the bridge", "a public hearing", "against the change"."""
    if len(rest) < 2:
        return None
    negated = rest[0].lower in ("against", "not")
    if negated or rest[0].lower == "for":
        rest = rest[1:]
    elif cue.lemma not in words.ASKING_FOR_THINGS:
        return None
    first = rest[0]
    is_thing = (
        first.tag in ("DT", "JJ", "JJR", "NN", "NNS", "CD", "VBG") and first.lower not in _VAGUE
    )
    if not is_thing or any(word.lower in words.AUTHORITIES for word in rest[:3]):
        return None
    action = quote_action(parse, first.index, first)
    return Request("", "", action, negated) if "following" not in action.split()[:3] else None


def _order(parse: Parse, cue: Word) -> Request | None:
    """ "Please (do not) act", or a clause that opens with a bare order."""
    if cue.lower in ("please", "pls"):
        if cue.index and parse.words[cue.index - 1].lower in ("to", "they", "not"):
            return None
        verb, negated = _verb_after(parse.words[cue.index + 1 :])
    elif _opens_clause(parse, cue):
        verb, negated = _verb_after(parse.words[cue.index :])
        if not verb or not _is_bare_order(parse, verb, negated):
            return None
    else:
        return None
    if not verb or _is_quoted(parse, verb):
        return None
    return _to_do(parse, "", verb, negated)


def _opens_clause(parse: Parse, word: Word) -> bool:
    if word.lower == "to":
        return False
    if word.index == 0:
        return True
    before = parse.words[word.index - 1]
    if before.lower == ",":
        return any(each.dep == "ROOT" for each in (word, word.head) if each and is_verb(each))
    return (
        before.tag in (".", "LS")
        or before.lower == ";"
        or (before.index == 0 and not is_verb(before) and before.tag in ("CC", ":", "NFP"))
    )


def _is_bare_order(parse: Parse, verb: Word, negated: bool) -> bool:
    if verb.lower not in words.ORDERS or parse.words[-1].lower == "?":
        return False
    if negated:
        return not verb.dependent(*SUBJECTS)
    is_main = verb.dep in ("ROOT", "ccomp", "conj") and not verb.dependent(*SUBJECTS, "aux")
    following = parse.words[verb.index + 1 : verb.index + 2]
    has_object = bool(following) and following[0].tag not in (".", ":", "MD", "VBZ", "CC")
    return verb.tag in ("VB", "VBP") and is_main and has_object and following[0].lower != "of"


def _obligation(parse: Parse, cue: Word) -> Request | None:
    """ "The agency should act", "it needs to act", "the bridge must be kept open"."""
    rest = parse.words[cue.index + 1 :]
    if cue.lower in ("should", "must", "ought"):
        top = cue.head if cue.dep == "aux" and cue.head else cue
    elif cue.lower in ("need", "needs") and rest and rest[0].lower == "to":
        top = cue
    else:
        return None
    verb, negated = _verb_after(rest)
    subject = subject_of(top)
    if not (verb and subject and subject.index < cue.index and _is_asserted(parse, top)):
        return None
    if _is_forecast(verb) or (top is cue and (cue.dependent("aux") or is_negated(cue, parse))):
        return None
    if _is_party(subject) and verb.lower != "be" and not is_passive(verb):
        if is_negated(top, parse) and not negated:
            return None
        # "Must" and "need to" also describe what others put up with.
        is_ask = cue.lower == "should" or subject.lower in words.AUTHORITIES
        if verb.lower in words.ORDERS or (is_ask and subject.lower not in ("you", "they")):
            return _to_do(parse, _name(parse, subject), verb, negated)
        return None
    if subject.lower == "we" and verb.lower in words.ORDERS - words.EVERYDAY:
        return _to_do(parse, "", verb, negated)
    if subject.lower in _VAGUE | words.FIRST_PERSON | {"you", "they"}:
        return None
    if cue.lower != "should" and not _prescribes(top if top is not cue else verb):
        return None
    if not top.dependent(*SUBJECTS):
        return None
    return Request("", "", quote_action(parse, subject.first, verb), False)


def _prescribes(verb: Word) -> bool:
    verb = verb.head if verb.dep == "auxpass" and verb.head else verb
    return verb.lemma in ("remain", "stay") or (is_passive(verb) and verb.lemma in words.ORDERS)


def _is_forecast(verb: Word) -> bool:
    """Also a regret: "it should have been built"."""
    main = verb.head if verb.dep in AUXILIARIES and verb.head else verb
    said = [main, *main.dependents("acomp", "attr")]
    return (verb.lower == "have" and verb.dep == "aux") or any(
        word.lower in words.FORECASTS for word in said
    )


def _is_asserted(parse: Parse, verb: Word) -> bool:
    """Whether the writer says it in their own voice: not a condition, a question or a report."""
    if _is_quoted(parse, verb) or parse.words[-1].lower == "?":
        return False
    for word in verb.lineage():
        if not word.head or word.dep in ("conj", "parataxis"):
            continue
        if word.dep != "ccomp":
            return False
        speaker = subject_of(word.head)
        is_own = speaker and (
            speaker.lower in words.FIRST_PERSON
            or (word.head.lemma == "believe" and speaker.tag == "NNP")
        )
        believes = (
            is_own and word.head.lemma in words.BELIEVING and not is_negated(word.head, parse)
        )
        # Of two clauses joined by a comma, the parser hangs the first on the second.
        is_spliced = word.index < word.head.index and word.head.lemma not in words.REPORTING
        if not (believes or is_spliced):
            return False
    return True


def _is_quoted(parse: Parse, word: Word) -> bool:
    marks = [each.index for each in parse.words[: word.index] if each.lower == '"']
    return len(marks) % 2 == 1


def _verb_after(rest: Sequence[Word]) -> tuple[Word | None, bool]:
    """The plain verb that comes next, past adverbs, and whether a "not" came first."""
    negated = False
    for word, following in zip(rest, [*rest[1:], None], strict=False):
        next_word = following.lower if following else ""
        if word.lower in _NOT:
            negated = next_word != "only"
        elif word.lower == "do" and next_word in _NOT:
            continue
        elif word.lower in words.ORDERS or word.lower == "be":
            return word, negated
        elif word.lower not in _FILLERS and word.tag != "RB":
            return (
                word if word.tag in ("VB", "VBP") and word.lower == word.lemma else None
            ), negated
    return None, negated


def _to_do(parse: Parse, addressee: str, verb: Word, negated: bool) -> Request | None:
    if verb.lower in words.ASIDES:
        return None
    return Request("", addressee, quote_action(parse, verb.index, verb, negated=negated), negated)


def _party(parse: Parse, span: Sequence[Word]) -> str | None:
    """The words, if they name someone who can be asked."""
    named = list(takewhile(lambda word: word.lower not in (",", "please"), span))
    while named and named[-1].tag == "RB":
        named.pop()
    if not span:
        return ""
    heads = takewhile(lambda word: word.tag != "IN" or word.lower == "of", named)
    if not any(
        _is_party(word) and word.dep not in ("poss", "amod") and not _qualifies(word, named)
        for word in heads
    ):
        return None
    return parse.quote(named[0].index, named[-1].index)


def _qualifies(word: Word, span: Sequence[Word]) -> bool:
    return word.dep == "compound" and word.head in span


def _is_party(word: Word) -> bool:
    return word.lower in words.PARTIES or (word.tag == "NNP" and word.lower not in words.THINGS)


def _is_authority(name: str) -> bool:
    return not words.AUTHORITIES.isdisjoint(name.lower().split())


def _name(parse: Parse, head: Word) -> str:
    """A noun phrase, less its asides: "We", of "We, the owners of two marinas,"."""
    tail = takewhile(
        lambda word: word.tag not in (",", "-LRB-", "WP", "WDT"),
        parse.words[head.index : head.last + 1],
    )
    first = head.index if head.tag == "PRP" else head.first
    return parse.quote(first, max((word.index for word in tail), default=head.index))
