"""The small words of English, which are the same in every world. Apostrophes are left out."""

from enum import IntEnum, auto

from bunker_tui.engine.vocabulary import DIRECTIONS
from bunker_tui.parser.words import MARKS, QUOTE, Phrases, Words


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def phrase_list(text: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in text.split(",")]


def phrase_set(text: str) -> frozenset[Words]:
    return frozenset(tuple(phrase.split()) for phrase in text.split(","))


ARTICLES = word_set("the a an this that these those my some teh")
PRONOUNS = phrase_set(
    "it, them, this, that, these, those, him, her, that one, this one, that thing, this thing"
)
EVERYTHING = word_set("all everything both")
EXCEPT = word_set("except but")
JOINERS = word_set("and then ,")
PREPOSITIONS = word_set(
    """at on onto upon in into inside within to toward towards through under underneath beneath
    behind above below along over across around near by beside against from of with using for"""
)
PLACINGS = word_set("from in inside on under behind off near by beside with for at to")
PARTS = word_set("label labels lid cover writing text words back side top front handle contents")
"""Many things have one, so "the label on the tin" is the tin, whatever else has a label."""
KINDS_OF_THING = word_set(
    """thing thingy object item unit device machine gadget gizmo contraption apparatus equipment
    module tool box chamber tank tube cover lid panel screen display monitor terminal console
    readout report file sheet printout result output"""
)
KINDS_OF_PLACE = word_set("room area space center centre section chamber zone hub station deck")
"""Either kind may follow a word of a name: "the cryo unit", "the living area"."""
PASSAGES = word_set(
    "door doorway exit passage passageway corridor hall hallway path way route opening side"
)
RETRACING = word_set("back my steps the way i came to where was from again a room one")
TOWARD = word_set("to toward towards into")
NOT_ONLY_WAYS = word_set("in out up down")
THRESHOLDS = word_set("in inside indoors out outside outdoors leave exit")
"""Going in or out is as often talked of as done."""
INSTRUMENT_LINKS = word_set("with using")
PARTICLES = word_set("up down on off in out over away back open shut around through")
THIS_PLACE = word_set("room here area place surroundings around round everything")
QUESTION_WORDS = word_set("what whats where which")
NOISE = word_set("damn damned goddamn bloody fucking freaking frigging blasted stupid") | {QUOTE}
BELONGINGS = word_set("inventory items things stuff belongings possessions pockets gear")
SHORT_SPELLS = word_set("bit little while moment minute second sec")
OPENINGS = word_set(
    "door doorway gate hatch window gap hole opening arch tunnel passage hedge fence wall"
)
PERSONS = word_set("me myself you yourself us")
BODY = word_set("head hand hands fist fists shoulders knuckles foot feet teeth hair chin nose lip")
SELF = phrase_set("me, myself, self")

# One of these after a verb makes the line a sentence, and not a command with an unknown noun.
SENTENCE_WORDS = (
    word_set(
        """i im ive ill id me myself mine we us our you your youre youve youll yours yourself
        he she they their theyre it its him her them itself there theres here thats
        is are was were be been being am do does did have has had will would can could should shall
        may might must isnt arent wasnt dont doesnt didnt cant wont not no never nothing
        what whats who why when where which how if or but because so as than unless until while
        anything something anyone someone anybody somebody everyone else more too very about like
        risk risks chance chances odds gamble bet guess hint point facts fact logic reason sense
        truth lie lies lying act crap nonsense rule rules protocol loop cycle deadlock mind life
        time hope faith care easy responsibility control charge mercy pity real lost serious
        and then help
        whos another other outside forever aside way numbers math maths evidence options eyes
        calm quiet put still alive dead already enough ahead break moment minute second sec"""
    )
    | PARTICLES
    | PREPOSITIONS
    | MARKS
)

# Before a comma or a full stop, these more often open a remark than give a command.
INTERJECTIONS = word_set("look wait listen think leave out outside in inside up down back i")

# Said to a listener as often as to the game: "check the supplies", "fix the sensors".
CONVERSATIONAL_VERBS = word_set(
    "check fix repair mend give show think listen hear describe scan review analyse analyze"
)
# As often figures of speech, when several words follow: "use common sense", "get it working".
FIGURATIVE_VERBS = CONVERSATIONAL_VERBS | word_set("use get break cut kill shut turn switch watch")
LOOKING_VERBS = word_set("x examine inspect look read search study")
REPAIRING_VERBS = word_set("fix repair mend")
VIOLENT_VERBS = word_set(
    """break smash destroy kill burn attack hit kick punch cut rip tear wreck unplug pull force shut
    bash whack thump smack batter slash sever chop"""
)

WAYS = Phrases(
    [
        *((direction, direction) for direction in DIRECTIONS),
        *((way[0], way) for way in ("north", "east", "south", "west", "up", "down")),
        *(
            (phrase, first + second)
            for first in ("north", "south")
            for second in ("east", "west")
            for phrase in (first[0] + second[0], f"{first} {second}")
        ),
        *(
            (way + ending, way)
            for way in ("north", "east", "south", "west", "up", "down")
            for ending in ("ward", "wards")
        ),
        *(
            (way + ending, way)
            for way in ("north", "east", "south", "west")
            for ending in ("ern", "erly", "bound")
        ),
        ("upstairs", "up"),
        ("downstairs", "down"),
        ("inside", "in"),
        ("indoors", "in"),
        ("outside", "out"),
        ("outdoors", "out"),
    ]
)


class Tone(IntEnum):
    """How the words before a command put it. Each is more like talk than the last."""

    PLAIN = auto()
    TOLD = auto()
    """"I open the hatch"."""
    WISHED = auto()
    """"Let me see the pod", but also "let me leave"."""
    ASKED = auto()
    """"Could you open the hatch", which is for the listener to answer."""


_OPENERS = {
    Tone.PLAIN: """please, pls, plz, kindly, ok, okay, alright, all right, right, well, so, now,
        just, then, and, next, first, also, finally, um, uh, hmm, hm, oh, fine, actually, maybe,
        carefully, quickly, slowly, gently, quietly, closely, cautiously, lets, let us, try to,
        try and, try, attempt to, time to, go ahead and, go and, go, go over and,
        walk over and, after that, afterwards, off, onward, onwards, please to, anyway, yeah,
        better, best, might as well, may as well, guess ill, guess id better, gotta, need to""",
    Tone.TOLD: "i, we, i try to, i decide to",
    Tone.WISHED: """let me, lemme, i want to, i wanna, want to, wanna, id like to, i would like to,
        i wish to, i need to, i have to, i should, id better, i better, ill, i will, i shall,
        im going to, i am going to, im gonna, gonna, i think ill, i think i will, i guess ill,
        i think i should, can i, could i, may i, can we, could we, shall we, we should, how about,
        how about i, how about we, why dont i, why dont we, why not, mind if i, do you mind if i,
        would you mind if i, is it ok if i, is it okay if i, is it alright if i,
        would it be ok if i, would it be okay if i, would it be alright if i,
        id love to, allow me to, i wonder if i can, i wonder if i could, see if i can""",
    Tone.ASKED: "can you, could you, would you, will you, can u, i want you to, i need you to",
}
_ONGOING = {
    Tone.TOLD: """keep, keep on, carry on, continue, resume, start, begin, start by, finish,
        spend some time, spend a moment, spend a while, have a go at, have a crack at""",
    Tone.WISHED: "im, i am, were, we are, ill be, i will be",
}
ONGOING = Phrases(
    (phrase, tone) for tone, phrases in _ONGOING.items() for phrase in phrase_list(phrases)
)
"""Openers only before a verb in -ing."""
_GETTING_READY = phrase_list(
    """sit, sit down, stand, stand up, turn, turn around, turn round, crouch, crouch down, kneel,
    kneel down, bend, bend down, stoop, lean in, lean over, reach out, reach up, reach down,
    get up, walk up, step up, step closer, move closer"""
)
"""No command of their own in "I sit down and read the logs"."""
POSTURES = word_set("sit stand turn crouch kneel bend stoop lean reach get step move")
OPENERS = Phrases(
    [
        *((phrase, tone) for tone, phrases in _OPENERS.items() for phrase in phrase_list(phrases)),
        *((f"{phrase} {link}", Tone.PLAIN) for phrase in _GETTING_READY for link in ("and", "to")),
    ]
)

CLOSERS = phrase_set(
    """please, pls, plz, thanks, thank you, now, right now, again, once more, once again,
    one more time, first, next, too, as well, instead, and, then, carefully, closely, more closely,
    more carefully, closer, quickly, slowly, gently, quietly, thoroughly, properly, hard, harder,
    in detail, in more detail, up close, a bit, a little, a while, awhile, for a bit, for a while,
    a moment, a minute, together, for a moment, for a minute, for a second, for me,
    for clues, real quick, some more, by hand, with my hand, with my hands, with my bare hands,
    in full, for a sec, a second, a sec, if possible, if i can, i guess, i suppose, shall we,
    lol, for now, if you would, if you dont mind, for me to read, for me to see,
    patiently, intently, cautiously, briefly, with my fist, with my fingers, with both hands,
    with my fists, with my foot, with all my strength, with all my might"""
)

CALLS_FOR_MORE = phrase_set(
    """tell me more, tell me more about it, tell me more about that, tell me more about this,
    tell me about it, tell me about that, tell more, more, say more, say more about that, go on,
    carry on, keep going, keep talking, continue, and, and then, then what, and then what,
    explain that, explain more, explain further, elaborate, elaborate on that, expand on that,
    go into more detail, be more specific, clarify, clarify that, details, more details,
    more detail, more info, more information, more about that, more on that, give me more details,
    what else, anything else, is there more, is that all, is that it, such as, like what,
    for example, in what way, how so, know more, hear more, ask about it"""
)
"""They mean nothing without a subject."""
FOLLOW_UPS = CALLS_FOR_MORE | phrase_set(
    """why, why not, why is that, whys that, but why, why so, why though, why exactly, how come,
    how, but how, how exactly, how is that, so, what do you mean, what do you mean by that,
    what does that mean, meaning, meaning what, explain, really, seriously, are you sure,
    how do you know, how do you know that, i dont understand, i dont get it, i dont follow,
    ask why"""
)
