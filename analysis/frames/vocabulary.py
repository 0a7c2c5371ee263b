"""The words by which people ask, and those that only look as if they did."""

import re

from analysis.abbreviations import word_set

# An organisation that writes of itself by name uses these. It also "proposes" and "wants", but so
# do the parties that it describes.
FORMAL_ASKING = word_set("urge request recommend encourage ask suggest implore")
ASKING = FORMAL_ASKING | word_set("""
    beg beseech plead demand insist propose petition advise appeal call advocate
""")
ADDRESSING = word_set("call plead appeal")
WISHING = word_set("hope want like expect need trust pray")
# "We recommend a hearing" asks for one; "I urge you" and "I ask a question" do not.
ASKING_FOR_THINGS = word_set("request recommend suggest propose demand urge")
# "I am writing to ask", "we would like to ask", "I think that"
LEADING_IN = word_set("write like want wish continue have join comment reach")
BELIEVING = word_set("think believe feel agree say suggest recommend propose submit maintain urge")

REPORTING = word_set("say state write argue claim add note explain tell conclude insist")

NOT = word_set("not n't nt never")
MODALS = word_set("should must ought shall will would can could")
# "They should be made to pay" asks them to pay.
COMPELLED = word_set("required forced made compelled obligated mandated")
VAGUE = word_set("it this that these those which what who he she one")

FIRST_PERSON = word_set("i we undersigned")
AUTHORITIES = word_set("""
    you agency agencies department departments administration administrator commission bureau
    guard coastguard uscg cg government secretary commander commandant congress corps regulator
    regulators officials authorities epa cms hhs dot nhtsa fda ftc fcc faa fra dhs doe usda osha
    blm nrc sec irs omb noaa
""")
PARTIES = AUTHORITIES | word_set("""
    they railroad railroads railway company companies state states county city operator operators
    owner owners industry manufacturers employers board council developer developers
""")
TITLES = word_set("mr. mrs. ms. dr. mayor senator governor congressman congresswoman professor")
# A name that ends so is a thing, and cannot be asked.
THINGS = word_set("""
    bridge bridges drawbridge river waterway act rule rules proposal plan section program study
    report standard standards regulation regulations notice nprm train trains channel guidance
    analysis appendix table order circular
""")

# What a sentence may open with, to be taken for an order without a "please".
ORDERS = word_set("""
    abandon add address adjust adopt allow amend approve avoid ban block build cancel change
    clarify close conduct consider construct continue create cut delay deny develop disapprove
    drop elevate eliminate enact end enforce ensure establish exempt expand extend finalize find
    fix follow force fund give grant hold implement impose improve include increase install invest
    keep leave let lift limit listen lower maintain make mandate modify move open oppose permit
    postpone preserve prevent prioritize prohibit protect provide publish put raise rebuild
    reconsider reduce regulate reject relocate remove repeal replace require reroute rescind
    restore restrict retain rethink revise revoke save say scrap set shorten stop strengthen
    support tell update uphold use vote withdraw
""")
# Said to the reader, and not to the agency.
ASIDES = word_set("""
    see note imagine witness thank feel excuse forgive pardon believe trust remember
    understand realize know refer contact call email suppose picture try look watch hear mention
    admit wonder
    agree recall enjoy guess advise
""")
# "We need to use the river" is a fact of life, where "we need to protect it" is a plea.
EVERYDAY = word_set("use leave move go say tell open close hold set follow listen cancel")

# Actions that concern the letter itself, or are a figure of speech.
EMPTY_ACTION = re.compile(
    r"""
    (?: let \s (?: me | us \s (?:know|not|be|face) | 's ) | let's
      | (?: keep | bear ) \s (?: th(?:is|at) \s )? in \s mind | do \s so
      | make \s no \s mistake | get \s me \s wrong | hesitate
      | reach \s out \s to \s (?:me|us) | give \s me \s a \s break | tell \s me | take \s note
      | be \s (?: aware | advised | ashamed | assured | kidding | joking ) | have \s a \s \w+ \s day
      | (?: accept | find | read | review | consider | add | include | register | record )
        \s (?: \w+ \s ){0,3} (?: attach\w+ | enclos\w+ | comments? | letter | following | below )
      | the \s following | (?: explain | describe | specify ) (?: \s (?: why | how ) .{0,12} )? $
      | direct \s (?: \w+ \s ){0,2} questions
      | (?: help (?: \s (?: us | me ) )? | consider (?: \s (?: this | it ) )? | do | be ) $
    ) \b
    """,
    re.VERBOSE,
)
# "It should be noted", "that should be enough"
FORECASTS = word_set("""
    noted mentioned said pointed remembered ashamed obvious clear evident apparent enough fine
    sufficient easy possible surprise surprised surprising aware interesting suffice work help
    result cause advised helpful useful
""")
# Suppositions that look like orders, and headings whose noun looks like a verb.
NO_ORDER = re.compile(
    r"""
    add \s (?: to | in | with | on ) \b | add \b .* \b (?: and \s you | to \s th(?:is|at) ) \b
    | say \s (?! no \b | yes \b ) | \w+ \s of \b
    """,
    re.VERBOSE | re.IGNORECASE,
)
