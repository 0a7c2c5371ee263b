"""The words that decide whether a full stop or a line break ends a sentence, in lower case."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# These lead into what follows, so they never end a sentence.
LEADING = word_set("""
    v vs e.g eg i.e ie cf viz mr mrs messrs mme prof hon attn p.s p.p.s approx incl esp rel nom
""")

# These lead into a name, but "Ocean Dr." and "Main St." can also end a sentence.
TITLES = word_set("""
    dr drs ms st ste mt ft pt rev sen rep gov gen col lt sgt maj capt cpt cmdr cdr lcdr adm radm
    pres supt
""")

# Ordinary words, or sentence endings, unless a number follows: "No. 5", but "I say no. We".
BEFORE_NUMBERS = word_set("""
    no nos n° nº p pp pg para paras par art arts sec secs sect fig figs vol vols ch chap cl ex exh
    ext tel ph doc dkt tab subd subds subpt n nn fn fns ca c est min max apt rm rt rte ref refs tit
    col cols pt pts
    jan feb mar apr jun jul aug sep sept oct nov dec
""")

# Abbreviations however they are written.
GENERAL = word_set("""
    etc al seq inc corp co ltd llc bros jr sr esq dept govt assn ass'n ave blvd rd hwy id ibid
    ed eds cit cert op opn cmt ph.d lb lbs oz hr hrs yr yrs mins mi sq misc avg
""")

# Abbreviations only with a capital: "Fed. Reg.", but "they were fed."
CAPITALISED = word_set("""
    fed reg regs stat pub cong sess res exec ord admin proc supp app cir ct dist div crim civ evid
    const amend ann cas comm rec rptr vet cert tr br pet resp mot mem decl aff def pl compl bankr
    univ inst assoc natl intl soc sci med am envtl env cnty cty twp bd ins mfg indus sys serv servs
    tech elec transp prods enters int auth fin ry pac atl so super sup jud prac pen bus ltr
    arg comp unif defs summ opp maj gov't nat'l int'l comm'n ret
    ala ariz ark cal calif colo conn del fla ga ill ind kan ky la md mass mich minn miss mo mont
    neb nev okla ore pa tenn tex va vt wash wis wyo
    jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thurs fri sat
""")

# Capitalised, these open a sentence far more often than they continue a name or a citation.
STARTERS = word_set("""
    a about accordingly additionally after again all allowing also although an and another any are
    as at based because before being besides both but by can consequently considering could
    currently despite did do does don't due during each even every finally first for from further
    furthermore given has have having he hence her here his hope how however i if in indeed instead
    is it its just keep let like many maybe meanwhile more moreover most much my neither
    nevertheless no none nor not nothing now of on once one only or other otherwise our people
    perhaps plus please rather regards second see she should similarly since sincerely so some stop
    such thank thanks that the their then there therefore these they third this those though thus
    to today too under unfortunately unless until was we what when where whether which while who
    why will with without would yes yet you your
""")

# A line that stops on one of these has been wrapped.
DANGLING = word_set("""
    a an and are as at be because been between but by for from has have if in into is its my nor
    of on or our than that the their to under was were which will with would your & § §§
""")
