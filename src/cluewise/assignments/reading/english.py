"""Classes of English words. None of them belongs to one puzzle: values come from the text."""

from __future__ import annotations


def words(text: str) -> frozenset[str]:
    """The set of the words in a text."""
    return frozenset(text.split())


def with_plurals(text: str) -> frozenset[str]:
    """The words in a text, and each with an s."""
    return frozenset(word + ending for word in text.split() for ending in ("", "s"))


def inflected(text: str) -> frozenset[str]:
    """The regular verbs in a text, and each with its s and its ed."""
    return with_plurals(text) | {word.removesuffix("e") + "ed" for word in text.split()}


DETERMINERS = words("the a an some this")
COPULAS = words("is are was were be been being am")
DO = words("do does did")
# "wo" and "ca" are what "won't" and "can't" leave behind.
AUXILIARIES = COPULAS | DO | words("has have had will wo ca would must shall")
RELATIVES = words("who whom whose that which where")
FREE_RELATIVES = words("whoever whomever whichever whatever")
PREPOSITIONS = words("in on at with from of to by for as into about during inside")
POSSESSIVES = words("his her their its")
TITLES = words("mr mrs ms miss dr prof professor sir st mt jr sr")
ABBREVIATIONS = TITLES - {"miss", "sir", "professor"} | words("inc co ltd ft vs capt sgt lt rev")

PLACES = with_plurals(
    """house floor position seat place spot slot room door home level storey story chair desk table
    apartment flat building cabin cottage villa lane stall booth locker office berth bay tent
    space square step station plot lot cage pen row column bed bunk stool shop store cell"""
) | words("box boxes shelf shelves stories")
"""What a position may be called in any puzzle. A puzzle's own noun is added to these."""

STACKED = words("floor level storey story shelf bunk step")
"""Positions that run from the bottom up."""

RANKING = words("finish finished finishes ranked ranks placed seeded")
"""Verbs that make the positions places in a race, where 1 is the highest."""

PEOPLE = with_plurals(
    """person owner resident occupant tenant inhabitant boy girl guy friend student kid guest
    customer buyer player keeper drinker smoker lover fan eater reader driver wearer enthusiast
    hobbyist fanatic buff individual someone somebody contestant competitor runner homeowner"""
) | words("people man men woman women lady ladies gentleman child children")
"""Nouns for whoever holds a value: "the tea drinker", "the man who"."""

VERBS = with_plurals(
    """live sit stand stay own keep like love enjoy prefer drink smoke eat play drive wear use
    read go come work dwell inhabit rent lie belong reside occupy rear hold buy take get cost"""
) | words(
    """goes occupies lived sat stood stayed owned kept liked loved drank drunk smoked ate played
    drove wore used went came bought took got paid living sitting standing staying wearing
    eating drinking seated located situated placed positioned parked found named called finished
    painted sold built housed resided occupied rented"""
)
"""Common verbs. Others are understood too; these are known never to be a misspelt value."""

PLAIN = (
    DETERMINERS
    | AUXILIARIES
    | RELATIVES
    | FREE_RELATIVES
    | PREPOSITIONS
    | POSSESSIVES
    | words("'s : what there also too himself herself itself indeed definitely certainly")
)
"""Words that only hold a sentence together."""

KNOWN = PLAIN | PLACES | PEOPLE | VERBS | TITLES | words("favorite color colored line")

REJECTING = inflected(
    """hate dislike detest loathe despise avoid refuse reject decline lack fail fear abstain ignore
    boycott resent scorn spurn eschew refrain exclude discard abandon cancel disdain renounce"""
) | words(
    """denies denied shuns shunned skips skipped misses missed quit quits stopped abhors abhorred
    forgoes forgo forwent forgot forgets omits omitted cancelled forbidden banned barred missing
    absent unable allergic allergy allergies afraid scared frightened terrified averse aversion
    intolerant disgusted sick tired annoyed bothered hater haters unavailable busy unwilling rid"""
)
"""Words that deny, unless a heading makes them affirm, as "allergy" does for "allergic"."""

_UNSURE = inflected("claim doubt pretend") | words(
    """unlikely impossible hardly rarely seldom almost nearly approximately roughly formerly former
    latter ex may might maybe perhaps possibly probably could can should sometimes wish wishes
    knows knew heard hears told tells guessed says said thinks lied liar false untrue wrong
    incorrect believes supposedly allegedly"""
)
_KIN = with_plurals(
    """sister brother sibling twin mother father parent son daughter cousin aunt uncle niece
    nephew husband wife spouse boss rival enemy roommate landlord landlady colleague employer
    employee boyfriend girlfriend grandmother grandfather grandson granddaughter classmate
    teammate opponent"""
)
_RELATING = inflected("overlook predate postdate surpass exceed succeed") | words(
    """nt nto dosent dosnt
    no none nobody nothing nowhere non without except excepting besides apart instead rather
    unlike than twice thrice double triple half quarter sum total combined difference average
    near nearer nearby nearest close closer closest far opposite across facing faces face beyond
    past diagonal diagonally around toward towards away up down upstairs downstairs upper lower
    uphill downhill outside within among amongst alongside front back side sides corner edge
    north south east west northern southern eastern western clockwise counterclockwise
    anticlockwise next previous previously following preceding prior subsequent
    beaten defeated overtook trailed
    trails separated separating flanked flanks surrounded surrounds
    sandwiched touches touching borders bordering halfway midway equidistant equal equally every
    everyone everybody everything each all any anyone anybody few several most least other
    others another else both same different alike similar alphabetical alphabetically initial
    initials vowel consonant rhymes prime multiple divisible minus senior junior elder superior
    inferior abuts abut undercut undercuts upwards onward onwards eve max excess
    because since until till otherwise whether provided assuming suppose when whenever so implies
    xor nand vice versa they them him we you odd even middle end ends top bottom left right last"""
)
MATTER = REJECTING | _UNSURE | _KIN | _RELATING
"""Words that may change what a clue says. One that no wording accounts for is an error."""

NOT_OUTDOING = with_plurals(
    """outfit outfitted outfitter outing outlet outdoor outlaw outpost outline outlined outback
    outfield outfielder output outer outskirt outlook outcome outbound outhouse outreach"""
)
"""Words that begin with "out" and, unlike "outsold" and "outweighs", compare nothing."""

PARTICLES = words("up down back side face corner total average")
"""Words of `MATTER` that are harmless with no positions, unless "from" or "of" follows."""

SEXES = {
    "male": words("he his man boy gentleman"),
    "female": words("she her woman girl lady"),
}
"""Words that some puzzles use as clues. The reader does not, and says so where it may matter."""

NOT_SUPERLATIVES = words(
    "contest forest interest request harvest protest suggest arrest modest honest digest midwest"
)

SYNONYMS = (
    "brit british briton britisher britain",
    "english englishman englishwoman england",
    "swede swedish sweden",
    "dane danish denmark",
    "norwegian norway",
    "german germany",
    "spaniard spanish spain",
    "french frenchman frenchwoman france",
    "dutch dutchman dutchwoman netherlands",
    "irish irishman irishwoman ireland",
    "scot scottish scotsman scotland",
    "welsh welshman wales",
    "finn finnish finland",
    "turk turkish",
    "pole polish poland",
    "swiss switzerland",
    "greek greece",
    "italian italy",
    "japanese japan",
    "chinese china",
    "ukrainian ukraine",
    "russian russia",
    "canadian canada",
    "mexican mexico",
    "brazilian brazil",
    "indian india",
    "american america",
    "australian australia",
    "english englishman englishwoman brit british",
    "january jan",
    "february feb",
    "march mar",
    "april apr",
    "june jun",
    "july jul",
    "august aug",
    "september sept sep",
    "october oct",
    "november nov",
    "december dec",
    "monday mon",
    "tuesday tue tues",
    "wednesday wed",
    "thursday thu thur thurs",
    "friday fri",
    "blond blonde",
    "television tv",
    "bicycle bike",
)
"""Words that name the same value, unless the puzzle lists them as different ones."""

NAME_HEADINGS = words(
    """name person man woman boy girl friend student kid guest customer buyer owner resident player
    contestant surname neighbor tenant"""
)
"""Headings of the category that answers "Who...?"."""

ROLE_HEADINGS = words("nationality profession occupation job")
"""Headings whose values stand for a person after "the": "the Dane", "the doctor"."""

CUES = {
    "color": words("house floor painted colored wall door"),
    "drink": words("drink drinker drank drunk drinking sip beverage"),
    "beverage": words("drink drinker drank drunk drinking sip"),
    "food": words("eat eater ate eaten eating"),
    "fruit": words("eat eater ate eaten eating"),
    "cigar": words("smoke smoker smoked cigarette"),
    "cigarette": words("smoke smoker smoked cigar"),
    "language": words("speak speaker spoke"),
    "price": words("cost paid pay spent spend charge charged sold expensive costly money"),
    "cost": words("price paid pay spent spend expensive costly money"),
    "salary": words("earn earned paid money"),
    "score": words("scored point"),
    "point": words("score scored"),
    "weight": words("weigh weighed heavy"),
    "age": words("old aged year"),
    "height": words("tall high"),
    "length": words("long"),
    "population": words("populous populated people resident inhabitant"),
    "allergy": words("allergic"),
    **dict.fromkeys(("fear", "phobia"), words("fear afraid scared frightened terrified")),
    **dict.fromkeys(("town", "city", "country", "state", "hometown"), words("where")),
    **dict.fromkeys(("time", "day", "date"), words("appointment session visit")),
}
"""Words that point to a category with a given word in its heading."""
