"""What the readers know of English before they see a world's examples."""

import re
from functools import lru_cache


def _pairs(table: str) -> dict[str, tuple[str, ...]]:
    entries = (entry.split("=") for entry in table.split(","))
    return {short: tuple(full.split()) for shorts, full in entries for short in shorts.split()}


SHORT_FORMS = _pairs("""
    can't cant cannot = can not, won't wont = will not, shan't shant = shall not,
    ain't aint isnt = is not, dont = do not, doesnt = does not, didnt = did not, arent = are not,
    wasnt = was not, werent = were not, havent = have not, hasnt = has not, hadnt = had not,
    couldnt = could not, wouldnt = would not, shouldnt = should not, mustnt = must not,
    im = i am, ive = i have, ill = i will, id = i would, imma = i will,
    youre = you are, youve = you have, youll = you will, youd = you would,
    theyre = they are, theyve = they have, weve = we have, itll = it will,
    it's its = it is, that's thats = that is, what's whats wats = what is, who's whos = who is,
    there's theres = there is, where's wheres = where is, how's hows = how is,
    here's heres = here is, he's hes = he is, she's shes = she is, when's whens = when is,
    why's whys = why is, everyone's everyones = everyone is, let's lets = let us,
    gonna = going to, wanna = want to, gotta = have to, lemme = let me, gimme = give me,
    dunno idk = do not know, kinda = kind of, outta = out of, cmon c'mon = come on,
    u ya yu yoo thou thee = you, ur yer yor thy thine = your, r = are, y wy wherefore = why,
    hast = have, hath = has, dost = do, doth = does, didst = did, shalt = shall,
    hoo = who, hw = how, wen = when, iz = is, wuz woz = was, dis = this, dat = that,
    pls plz plez = please, thx ty thanx = thanks,
    cuz coz bc = because, wat wut wot = what, da teh = the, ppl = people, abt = about,
    rn = right now, k okay = ok, tho = though, thru = through, yr = year, yrs = years,
    b4 = before, nvm = never mind, sry = sorry, til till = until, vs = versus
""")

CONTRACTIONS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would"}

NEGATIONS = frozenset({"not", "never", "no", "nor", "neither", "refuse", "without"})

_ASKING = """what who whose why how where when which is are am was were do does did has have
    can could will would shall should may"""
QUESTION_OPENERS = frozenset(_ASKING.split())

_RUDE_QUALITIES = """stupid dumb useless worthless pathetic glorified overgrown jumped.up rusty
    miserable stubborn damn damned goddamn bloody fucking bastard heartless brainless idiotic
    piece heap pile bucket hunk lump tin"""
_RUDE_NAMES = """idiot moron asshole arsehole bastard dumbass jerk fool prick toaster bitch genius
    dipshit imbecile"""
NAME_CALLING = (
    rf"(?:,? (?:you|u) (?:{'|'.join(_RUDE_QUALITIES.split())})(?: [\w-]+){{1,3}}"
    rf"|(?:,|,? you|,? u) (?:{'|'.join(_RUDE_NAMES.split())}))(?=[,.!?]|$)"
)
"""As in "let me out, you heap of junk", which is a demand first and an insult second."""

_COMMON = """
    a about after again ago all almost also always am an and another any anyone anything are around
    as ask at away back bad be because been before being best better big both bring but buy by call
    came can come could day did do does doing done down each eat else enough even ever every feel
    few find fine first for friend from get give go going gone good got great had happy has hate
    have he hear hello help her here hey hi him his home how i if in into is it just keep kind know
    last leave less let life like little live long look lot love made make man many may maybe me
    mean might mine more most much must my name need never new next nice night no nobody not
    nothing now of off oh ok old on once one only or other our out over own people place play please
    put quite rather really right said same say see shall she should show since so some someone
    something soon sorry still stop such sure take talk tell than thank thanks that the their them
    then there these they thing think this those though thought through time to today tomorrow too
    true try two under until up us use very wait want was way we well went were what when where
    which while who whose why will wish with without woman work would wrong yeah yes yet you your
"""
COMMON_WORDS = frozenset(_COMMON.split())

_ONSET = r"(?:s?[cp]h?[lr]?|[bfg][lr]|[dt][rw]|[st]hr?|s[klmntw]|str|s?qu|wh|wr|[gk]n|[^aeiouq])"
_CODA = r"(?:[lmnrsw]?(?:[^aeiouqj]|[cgpst]h|ck|tch|[cfpx]t|ght|dg|gn|bt)(?:s|th)?)"
_SOUNDS = (
    re.compile(f"{_ONSET}?"),
    re.compile(f"{_CODA}?{_ONSET}?"),
    re.compile(f"{_CODA}?"),
)


def is_pronounceable(word: str) -> bool:
    """Whether its consonants cluster as they do in English, which keyboard noise seldom does."""
    first, *rest = re.split("[aeiouy]+", word.replace("qu", "kw").replace("kw", "k"))
    if not rest or not word.isascii():
        return False
    opening, middle, ending = _SOUNDS
    return bool(
        opening.fullmatch(first)
        and all(middle.fullmatch(cluster) for cluster in rest[:-1])
        and ending.fullmatch(rest[-1])
    )


_SPELLINGS = (
    (r"[ts]ion|shun", "Sn"),
    (r"sh|ch", "S"),
    (r"ph", "f"),
    (r"^kn", "n"),
    (r"wh", "w"),
    (r"gh", ""),
    (r"c(?=[eiy])|z", "s"),
    (r"ck|c|qu?", "k"),
    (r"x", "ks"),
    (r"(?<=...)e(?=s?$)", ""),
    (r"(?<=[aeiou])[aeiouy]+", ""),
    (r"(.)\1", r"\1"),
)


@lru_cache(maxsize=8192)
def sound_of(word: str) -> str:
    """Crude, but the same for `rations` and `rashuns`. Only the first vowel has to agree."""
    for letters, sound in _SPELLINGS:
        word = re.sub(letters, sound, word)
    start = re.match("y?[^aeiouy]*.?", word)
    assert start
    return start[0] + re.sub("[aeiouy]", "a", word[start.end() :])


_ENDING = re.compile(
    r"(?<=...)(?:at(?:ions?|ed|es?|ing)|ions?|ing|ed|al|ly|ies|ied|es|(?<!s)s|e|y)$"
)


def stem(word: str) -> str:
    """Crude, but the same for `survive`, `survived` and `survival`."""
    root = _ENDING.sub("", word)
    return root[:-1] if len(root) > 3 and root[-1] == root[-2] else root
