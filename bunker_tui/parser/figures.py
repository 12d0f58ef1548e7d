"""Figures of speech that look like commands. Nobody who says "hit the road" means a road."""

from bunker_tui.parser import english
from bunker_tui.parser.scene import Scene
from bunker_tui.parser.words import Words, unmarked

_FIGURES = {
    "break": "leg, ice, news, silence, bank, mould, habit, heart, promise, word, spell, law, even",
    "throw": "in towel, towel in, in sponge, in hand, bone, fit, tantrum, party, caution to wind",
    "kick": "bucket, habit, ass, butt, can down road",
    "hit": "road, hay, sack, roof, jackpot, nerve, spot, brakes, rock bottom, nail on head",
    "take": "hike, breath, deep breath, word, advice, leave, pick, mickey, piss, plunge, blame, "
    "lead, leap, leap of faith, joke, number, chill pill, five, heart, offence, sides, shot, stand",
    "cut": "to chase, bullshit, bs, shit, corners, cord, losses, deal, slack, drama, small talk",
    "get": "grip, clue, picture, message, idea, drift, joke, move on, bent, stuffed, wrecked, "
    "going, cracking, started, well, well soon, busy, rekt, good, dressed, fucked, job",
    "push": "luck, envelope, boat out, up daisies",
    "pull": "plug, strings, rank, trigger, fast one, punches",
    "drop": "subject, attitude, charade, pretence, pretense, ball, formalities, bullshit",
    "turn": "blind eye, deaf ear, tables, other cheek, over new leaf, back clock, tide",
    "kiss": "ass, arse, butt",
    "eat": "shorts, hat, words, shit, dirt, dust, humble pie, crow",
    "bite": "bullet, dust, tongue",
    "read": "lips, between lines",
    "show": "respect, compassion, heart, spine, initiative, manners, sympathy, humanity, backbone",
    "give": "up ghost, shit, fuck, toss, hoot",
    "wave": "white flag",
    "open": "can of worms, floodgates",
    "burn": "bridges, midnight oil",
    "jump": "gun, ship, to conclusions, shark",
    "stand": "ground, corrected, firm",
    "touch": "wood, grass, nerve, base",
    "knock": "on wood",
    "smell": "rat, roses, coffee",
    "spill": "beans",
    "dig": "own grave, heels in",
    "go": "to hell, figure, nuts, crazy, mad, bananas, extra mile, with flow",
}
_UNSAID = english.ARTICLES | english.NOISE | {"your"}
_AFTERWARDS = english.SENTENCE_WORDS | english.word_set("now please today")
_PHRASES = frozenset(
    (verb, *ending.split()) for verb, endings in _FIGURES.items() for ending in endings.split(",")
)
_LAST_WORDS = frozenset(phrase[-1] for phrase in _PHRASES)
_LONGEST = max(map(len, _PHRASES))


def is_figure(words: Words, scene: Scene) -> bool:
    """Unless the thing that it names is really here, under that very name."""
    if _LAST_WORDS.isdisjoint(words):
        return False
    said = tuple(word for word in unmarked(words) if word not in _UNSAID)
    for start, first in enumerate(said):
        verb = first if first in _FIGURES else _without_ing(first)
        for end in range(start + 2, min(start + _LONGEST, len(said)) + 1):
            is_whole = end == len(said) or said[end] in _AFTERWARDS
            if is_whole and (verb, *said[start + 1 : end]) in _PHRASES:
                name = said[start + 1 : end]
                return len(name) > 1 or not _is_here(name[0], scene)
    return False


def _is_here(word: str, scene: Scene) -> bool:
    return any(word in noun.name.lower().split() for noun in scene.scope.nouns)


def _without_ing(word: str) -> str:
    stem = word.removesuffix("ing")
    return next((verb for verb in (stem, stem + "e", stem[:-1]) if verb in _FIGURES), word)
