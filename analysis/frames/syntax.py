"""What the dependency tree says of a verb: whether it is a main one, its subject and its voice."""

from analysis.abbreviations import word_set
from analysis.frames.parser import Parse, Word

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
AUXILIARIES = ("aux", "auxpass")
_CLAUSE_HEADS = word_set("ROOT conj ccomp xcomp advcl relcl acl pcomp csubj csubjpass parataxis")
_NEGATIONS = word_set("not n't nt never neither nor")
_NEGATIVE_SUBJECTS = word_set("no none nobody nothing neither")


def is_verb(word: Word) -> bool:
    return word.tag.startswith("VB")


def main_verbs(parse: Parse) -> list[Word]:
    """Verbs that head a clause: the paper's S-VP+-VB* path, less the auxiliaries."""
    return [word for word in parse.words if is_verb(word) and word.dep in _CLAUSE_HEADS]


def is_passive(verb: Word) -> bool:
    if verb.dependent("auxpass", "nsubjpass", "agent"):
        return True
    if verb.tag != "VBN" or verb.dependent("aux", "nsubj", "dobj"):
        return False
    return is_passive(verb.head) if verb.dep == "conj" and verb.head else True


def subject_of(verb: Word) -> Word | None:
    """Its own subject, or the one that it shares with the clause above."""
    for word in verb.lineage():
        if subject := word.dependent(*SUBJECTS):
            return subject
        if word.dep in ("acl", "relcl", "amod") and word.head:
            return word.head
        if word.dep == "xcomp" and word.head and (controller := word.head.dependent("dobj")):
            return controller
    return None


def _negation_of(verb: Word, parse: Parse) -> Word | None:
    """The "not" or "never" of the verb itself. "Not only" denies nothing."""
    for child in verb.children:
        following = [word.lower for word in parse.words[child.index + 1 : child.index + 2]]
        if child.lower in _NEGATIONS and following not in (["only"], ["just"]):
            return child
        if child.lower == "longer" and parse.words[child.first].lower == "no":
            return child
    return None


def is_negated(verb: Word, parse: Parse) -> bool:
    subject = verb.dependent(*SUBJECTS)
    if _negation_of(verb, parse) or (
        subject and parse.words[subject.first].lower in _NEGATIVE_SUBJECTS
    ):
        return True
    # "Do not close or narrow it."
    joiner = verb.head.dependent("cc") if verb.head and verb.dep == "conj" else None
    if verb.head and joiner and joiner.lower in ("or", "nor"):
        return not verb.dependent(*SUBJECTS, *AUXILIARIES) and is_negated(verb.head, parse)
    return False
