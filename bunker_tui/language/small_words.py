"""The grammar's small words, by class. `data/grammar.toml` lists and explains them."""

from bunker_tui.language.english import data, inverted, items
from bunker_tui.language.tokens import MARKS, Words, phrases, words_of

_DATA = data("grammar")


def _words(name: str) -> frozenset[str]:
    return frozenset(items(_DATA[name]))


def _phrases(name: str) -> frozenset[Words]:
    return frozenset(map(words_of, items(_DATA[name])))


ARTICLES = _words("articles")
BELONGINGS = _words("belongings")
EVERYTHING = _words("everything")
PREPOSITIONS = _words("prepositions")
PARTICLES = _words("particles")
TOWARD = _words("toward")
QUESTION_WORDS = _words("question_words")
AFTER_A_HAIL = _words("after_a_hail") | QUESTION_WORDS
FILLERS = _words("fillers")
NOISE = _words("noise")
KINDS_OF_THING = _words("kinds_of_thing")
KINDS_OF_PLACE = _words("kinds_of_place")
FIGURATIVE_VERBS = _words("figurative_verbs")
STARTING = _words("starting")
DEPARTING = _words("departing")
BEFORE_A_CODE = _words("before_a_code")
SENTENCE_WORDS = _words("sentence_words") | PREPOSITIONS | PARTICLES | MARKS

PRONOUNS = _phrases("pronouns")
PLURAL_PRONOUNS = _phrases("plural_pronouns")
SELF = _phrases("self")
THIS_PLACE = _phrases("this_place")
INTERJECTIONS = _phrases("interjections")
GOING_BACK = _phrases("going_back")
GOING_ON = _phrases("going_on")
SIDES = _phrases("sides")
BEFORE_ONE = _phrases("before_one")
OWNING = _words("owning")
YOU = _words("you")
PERSONAL = _words("personal")
FORMS = {pronoun: items(forms) for pronoun, forms in _DATA["forms"].items()}
SINGULAR_VERBS = _words("singular_verbs")
BEFORE_EMPTY_IT = _words("before_empty_it")
AUXILIARIES = _words("auxiliaries")
CLOSERS = _phrases("closers")

EXCEPT = phrases(_DATA["except"])
LEAVING = phrases(_DATA["leaving"])
OPENERS = phrases(_DATA["openers"])
DIRECTIONS = phrases(_DATA["directions"])
FRAMES = phrases(_DATA["frames"])
PERSONS = inverted(_DATA["persons"])
NUMBERS = inverted(_DATA["numbers"])
