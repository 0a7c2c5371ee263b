"""Cue phrases: the paper's (section 4.2.1), grouped by what they signal, and more of each kind."""

import re
from enum import IntEnum, auto


class Cue(IntEnum):
    POSITION = 0
    REQUEST = auto()
    PLEA = auto()
    COMMAND = auto()
    OUGHT = auto()
    NEED = auto()
    WISH = auto()
    VERDICT = auto()
    BELIEF = auto()
    CONCERN = auto()
    CONCLUSION = auto()
    RULE = auto()
    REASON = auto()
    EXAMPLE = auto()
    ADDITION = auto()
    CONTRAST = auto()
    GRANT = auto()
    REFERS_BACK = auto()
    CONDITION = auto()
    FORECAST = auto()
    EXPERIENCE = auto()
    REPORT = auto()
    NEGATION = auto()
    QUESTION = auto()
    FIGURE = auto()
    LINK = auto()


_ADVERBS = r"(?: (?: \w+ly | also | again | therefore | further | very \s much | 100% | do ) \s )*"
_WRITER = rf"""
    \b (?: i | we | i'm | we're | i'd | we'd ) \s {_ADVERBS}
    (?: (?: am | are | would | must | stand | remain ) \s )? {_ADVERBS}
    (?: (?: write | writing | like | want | wish ) \s (?: today \s )? (?: to \s )? {_ADVERBS} )?"""
_START = r"^ \W* (?: \w [.)] \s | \d+ \W+ )?"
_PATTERNS = {
    Cue.POSITION: rf"""
        {_WRITER} (?: (?: do \s? not | don'?t | can \s? not | can't | not ) \s )?
          (?: support | [ao]ppos | object | (?:dis)?agree | endorse | favou?r | against | reject
            | (?<= am \s ) for \b
            | applaud | welcome (?! \s th\w+ \s opp ) | consent | vote | approve
          | in \s (?: \w+ \s )?
              (?: favou?r | support | opposition ) )
        | \b (?: my | our | its ) \s (?: \w+ \s )? (?: opposition | objection
          | support \s (?:for|of) )
        | (?: ^ \W* (?: \w+ \s ){{0,3}} | \b (?: and | but ) \s )
          (?: strongly | firmly | fully | totally | adamantly ) \s
          (?: support | oppos | object | against | (?:dis)?agree )
        | ^ \W* (?: opposed? | against | support | no \s to | yes \s to | vote \s (?: no
          | yes ) ) \b
        | ^ (?: the \s )? (?: \w+ \s ){{1,4}} (?: opposes | endorses | objects \s to ) \b
        | \b supports \s (?: the | this ) \s (?: \S+ \s )? (?: propos | rule )""",
    Cue.REQUEST: rf"""
        {_WRITER} (?: urge | request | recommend | ask | suggest | propose | encourage | implore
                    | demand | beg | call \s (?: on | for | upon ) | insist | plead )
        | \b (?: and | but ) \s {_ADVERBS} (?: urge | request | recommend | ask \s that ) \b
        | \b (?: urges | recommends | proposes \s that | requests \s that | asks \s that
          | respectfully \s (?:req|ask) )
        | ^ (?: the \s )? (?: \w+ \s ){{1,3}} encourages \s (?: \S+ \s ){{1,5}} to \b
        | {_START} (?: recommendation | proposal | request ) \s? \d* :
        | \b (?: my | our ) \s (?: suggestion | request | recommendation | proposal
          | vote ) \s (?: is | would )""",
    Cue.PLEA: r"\b (?: please | pls ) \b (?! \W+ (?: see | note | know | find | feel | contact ) )",
    Cue.COMMAND: rf"""{_START} (?: (?: so | just | and | please ) \W+ )?
        (?: do \s not? | don'?t | stop | keep | leave | let | make | build | allow | require | ban
          | reject | deny | withdraw | approve | extend | protect | save | give | put | find | fix
          | replace | raise | reconsider | adopt | end | say \s no | vote | remove | repeal ) \b""",
    Cue.OUGHT: r"\b (?: should | shouldn'?t | must | ought ) \b",
    Cue.NEED: r"""\b (?: (?<! the \s ) needs? \s to | we \s (?: \w+ \s )? need | (?: has
          | have ) \s to \s be
        | (?: imperative | essential | important | critical | vital ) \s (?: that | to )
        | (?: solution | answer | alternative | compromise ) \s (?: is | would )
          | at \s (?: a \s )? minimum
        | (?: would | could ) \s (?: \w+ \s )? (?: be | make ) \s (?: \w+ \s ){0,2}
          (?: better | fair | reasonable | sense | safer | best ) | why \s not
          | how \s about ) \b""",
    Cue.WISH: rf"{_WRITER} (?: hope | want | prefer | like \s to \s see | wish )",
    Cue.VERDICT: r"""\b (?: unacceptable | unfair | unreasonable | ridiculous | absurd | insane
        | outrageous | irresponsible | wrong | terrible | horrible | disaster | ludicrous | mistake
        | insufficient | inadequate | unworkable | unnecessary | unlawful | arbitrary | overdue
        | (?: bad | good | great | excellent | brilliant ) \s (?: idea | proposal | rule | plan )
        | not \s (?: \w+ \s )? (?: fair | right | acceptable | enough | sufficient | practical
                                | reasonable | feasible | achievable | viable | work ) ) \b""",
    Cue.BELIEF: rf"""{_WRITER} (?: (?: do \s not | don't ) \s )? (?: think | believe | feel )
        | \b (?: my | our ) \s (?: opinion | view )""",
    Cue.CONCERN: r"\b (?: concern(?:ed|s) | worr(?:y|ied) | afraid | fear | appalled | upset ) \b",
    Cue.CONCLUSION: r"""\b (?: therefore | thus | hence | accordingly | in \s (?: conclusion
        | summary | short | closing ) | for \s (?: all \s )? (?: these | those
          | the \s \w+ ) \s reasons
        | that(?: \s is | 's ) \s why | bottom \s line | as \s such ) \b | ^ so \b""",
    Cue.RULE: r"""\b (?: propos(?:al|ed) | (?: this | the | new ) \s
        (?: rule | regulation | plan | change | project | policy ) )""",
    Cue.REASON: r"\b (?: because | since | due \s to | after \s all | otherwise | so \s that ) \b",
    Cue.EXAMPLE: r"""\b (?: for \s (?: example | instance ) | in \s (?: fact | particular )
        | specifically | especially | indeed | e\.g ) \b""",
    Cue.ADDITION: r"""^ \W* (?: also | additionally | in \s addition | further(?:more)? | moreover
        | first(?:ly)? | second(?:ly)? | third(?:ly)? | finally | lastly | another | plus | besides
        | not \s to \s mention ) \b | ^ \(? (?: \d\d? | [a-z] ) [.)-] \s""",
    Cue.CONTRAST: r"^ \W* (?: but | however | yet | still | nevertheless | nonetheless ) \b",
    Cue.GRANT: r"""^ \W* (?: admittedly | granted | of \s course | sure, | it \s is \s true
        | although | even \s (?: though | if ) | (?: i | we ) \s (?: \w+ly \s | do \s )?
          (?: understand | realize | recognize | acknowledge | get \s that | know \s that )
        | (?: some | supporters | proponents | opponents | critics ) \s (?: \w+ \s ){0,3}
          (?: say | argue | claim | contend ) ) \b""",
    Cue.REFERS_BACK: r"""^ \W* (?: this | that | these | those | it | they | such | he
          | she | and ) \b""",
    Cue.CONDITION: r"\b (?: if | unless | when ) \b",
    Cue.FORECAST: r"\b (?: will | would | won't | going \s to | could ) \b",
    Cue.EXPERIENCE: r"""\b (?: (?: i | we ) (?: 've | \s (?: have | had | was | were | live | own
        | use | work | \w+ed ) ) | my \s (?! opinion | view ) \w+ ) \b""",
    Cue.REPORT: r"""\b (?: said | says | states | stated | according | stud(?:y|ies)
          | told ) \b | [\"“]""",
    Cue.NEGATION: r"""\b (?: no | not | never | cannot | dont | against | oppos\w+
          | object ) \b | n't""",
    Cue.QUESTION: r"\? \W* $",
    Cue.FIGURE: r"\d",
    Cue.LINK: r"https?: | www\. | __url__",
}
_CUES = [re.compile(_PATTERNS[cue], re.VERBOSE) for cue in Cue]

ASKS = [Cue.REQUEST, Cue.PLEA, Cue.COMMAND, Cue.OUGHT, Cue.NEED]
CLAIMS = [*ASKS, Cue.POSITION, Cue.WISH, Cue.VERDICT]


def cues_of(key: str) -> list[bool]:
    """Whether a folded sentence holds each `Cue`."""
    return [pattern.search(key) is not None for pattern in _CUES]
