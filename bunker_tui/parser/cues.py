"""The many words for a few plain deeds, and the words that show a sentence to be talk."""

from bunker_tui.engine.action import GO
from bunker_tui.parser.english import (
    ARTICLES,
    BODY,
    OPENERS,
    PARTICLES,
    PASSAGES,
    POSTURES,
    PREPOSITIONS,
    phrase_list,
    word_set,
)
from bunker_tui.parser.lexicon import DROP, EXAMINE, INVENTORY, TAKE
from bunker_tui.parser.words import MARKS, Phrases

WAIT = "wait"
OPEN = "open"

_CUES = {
    EXAMINE: """look, peer, peek, glance, gaze, stare, squint, peep, eye, eyeball, see, gander,
        squiz, examine, inspect, study, read, reread, check, search, scan, survey, observe, view,
        review, scrutinise, scrutinize, investigate, explore, admire, regard, assess, appraise,
        approach, once over, analyse, analyze, eye up, take note of, watch, get a load of,
        description of, details of, details on, dig into, delve into, dive into, contemplate,
        decipher, make out, pore, leaf, flick, flip through, thumb, page through, scroll, skim,
        browse, peruse, consult, rummage, rifle, root, sift, dig through, ferret, nose, snoop,
        poke around, poke about, poke through, scope, size up, suss, focus on, zoom in, take in,
        take stock of, go over, go through, run through, pull up, bring up, call up, display, show,
        show me, describe, cast an eye, cast my eye, cast my eyes, run an eye, run my eye,
        run my eyes, turn my attention, look myself, check myself,
        print, zoom, load, list, catch up on""",
    TAKE: """take, get, grab, pick, collect, pocket, lift, fetch, carry, bring, keep, snatch, seize,
        steal, nick, pinch, swipe, nab, snag, pilfer, loot, bag, claim, acquire, obtain, retrieve,
        gather, scoop, pluck, tuck, stash, stuff, pack, borrow, yoink, unhook, detach, gimme,
        give me, hand me, pass me, help myself to, hang on to, hold on to, pull off, peel, tear off,
        rip off, take down, reach for, arm myself, equip, ill have, im having, i will have,
        can i have, want, need, haul, heave, hoist, heft, lug, cart, tote, shoulder, stow,
        confiscate, commandeer, salvage, scavenge, purloin, filch, pull out, hang onto, hold onto,
        took, load up, make off with, walk off with, lay claim to,
        let me have, lemme have""",
    OPEN: """open, unseal, unlatch, unfasten, unbolt, unscrew, undo, pry, prise, prize, jimmy,
        force, wrench, lever, pop, crack, unclasp, unclamp, unclip, jemmy""",
    DROP: "drop, put down, set down, lay down, ditch, dump, discard, get rid of, let go of",
    GO: """go, walk, run, head, move, travel, proceed, step, come, return, get, crawl, wander,
        stroll, sprint, dash, march, jog, continue, carry on, make my way, make for, visit, enter,
        stagger, stumble, trudge, shuffle, limp, hobble, amble, saunter, stride, hurry, rush, race,
        creep, sneak, tiptoe, pad, plod, trot, mosey, nip, pop, duck, slip, venture, advance,
        retreat, backtrack, retrace, cross, press on, push on, set off, double back, leave, exit,
        try, explore, check out, take me, take a walk, take a stroll, take a step, climb, descend,
        ascend, hike, follow, off to, onward, revisit, relocate, navigate, scoot, dart, bolt, hop,
        drift, meander, traipse, scurry, hustle, swing by, stop by, bring me, lead me, send me,
        withdraw, pass through, push through, drag myself, haul myself, take myself,
        find""",
    WAIT: """wait, linger, idle, pause, dawdle, loiter, hang around, hang about, hang on, hang out,
        hang tight, sit tight, sit still, sit quietly, stand here, stand around, stand there,
        stand about, stand still, stand by, bide my time, twiddle my thumbs, kill time,
        kill some time, pass the time, pass time, pass a turn, pass my turn, skip a turn,
        skip my turn, skip turn, do nothing, let time, let some time, let a minute, let a moment,
        let a few, take a breather, catch my breath""",
    INVENTORY: "pat myself down, pat down, turn out",
}
CUES = Phrases((cue, verb) for verb, cues in _CUES.items() for cue in phrase_list(cues))
WORDS = frozenset(CUES.vocabulary())
"""They are real words, and so no slips: "skip" is not "sip"."""

LOOSE = word_set("get me gimme want need")
"""The last words of cues that mean taking only if the thing can be carried."""

_NO_LEADS = POSTURES | word_set("you u not dont that why am up down in out around round is it do")
LEADS = frozenset(OPENERS.vocabulary()) - _NO_LEADS | word_set(
    """guess suppose reckon might must may as gotta got best see if have a an another one more good
    quick close closer proper little long wee take give go start begin by time its lets im
    quite whether still again really hey yeah decide want like love
    my strain struggle manage proceed plan intend gona wana wud"""
)
"""What may come before the verb of a command."""

TALK = word_set(
    """you your youre youve youll youd yours u ur ya thou thy thee not no never dont doesnt didnt
    cant wont cannot isnt arent nobody because cos cuz unless or but why who whos when whether
    ask asks tell tells whisper whispers shout shouts mutter mutters reply die dead death dying
    were was had used once always rather than sorry thank until"""
)
"""Addressing someone, denying, reasoning or remembering."""

STATING = word_set(
    """is are am its thats theres theyre been has have looks seems smells feels sounds like love
    hate miss remember if what whats where which does did nice cool lovely ugly creepy good bad
    im ill can could will do hows same fine"""
)
"""A line with one of these is a remark or a question, unless a verb of command shows otherwise."""

SHOWING = word_set(
    """say says show shows showing read reads written printed contain contains hold holds like in
    inside on under behind recorded logged telling reporting"""
)
"""As in "what does the sign say?" and "what's lying on the bench?"."""

HAVING = word_set("carrying holding pocket pockets inventory possessions belongings items")
_STOWED = "bag backpack pack rucksack satchel pocket pockets inventory things items belongings arms"
COMING = Phrases(
    (phrase, TAKE)
    for phrase in (
        *phrase_list("coming with me, comes with me, come with me, is mine, are mine"),
        *phrase_list("onto my back, over my shoulder, under my arm, along with me"),
        *phrase_list("to inventory, in inventory, into inventory, for later, as a souvenir"),
        *(f"{link} my {place}" for link in ("in", "into", "to") for place in _STOWED.split()),
    )
)
"""A thing that is named before one of these is taken, whatever the verb."""

SPOKEN = word_set(
    """check review scan assess appraise analyse analyze consult regard contemplate investigate
    show describe display give gimme hand pass keep get want need bring run go watch see claim
    force crack list load print try have having"""
)
"""Cues that are as often said to a listener as to the game."""

INCIDENTAL = (
    LEADS
    | WORDS
    | ARTICLES
    | PREPOSITIONS
    | PARTICLES
    | PASSAGES
    | BODY
    | MARKS
    | word_set(f"{_STOWED} it them there here room whole all lol goes anything where mine coming")
)
"""Words that add no subject of their own to a command."""
