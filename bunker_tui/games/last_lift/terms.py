"""The closed sets of names that the rules, the saves and the world's files share."""

from enum import StrEnum, auto

CAPACITY, LEARN = "capacity", "learn"
"""The names of the `--set` options."""

STORE = "store"
GONE = "gone"
MISSING = "missing"
"""Where a stolen thing is, as far as its owner knows."""
ARCHIVE = "archive"
"""The source of a clue that was found, not told."""


class LiftStep(StrEnum):
    """What the game is waiting for."""

    MOVE = auto()
    DILEMMA = auto()
    CLAIM = auto()
    OFFER = auto()
    INVITE = auto()
    GATE = auto()
    OVER = auto()


class LiftVerb(StrEnum):
    ESCAPE = auto()
    FORCE = auto()
    TAKE = auto()
    SEARCH = auto()
    CHECK = auto()
    CRANK = auto()
    OFFER = auto()
    BLUFF = auto()
    ASK = auto()
    SHARE = auto()
    LIE = auto()
    GIVE = auto()
    HELP = auto()
    TALK = auto()
    RECONCILE = auto()
    ACCUSE = auto()
    STEAL = auto()
    SIPHON = auto()
    WAIT = auto()
    OVERTHINK = auto()
    CHOOSE = auto()
    INSIST = auto()
    YIELD = auto()
    ACCEPT = auto()
    CHEAT = auto()
    REFUSE = auto()
    INVITE = auto()
    RUSH = auto()
    BACK = auto()
    STAY = auto()


class DeedKind(StrEnum):
    """What came of a move, or of the clock."""

    ROUND = auto()
    STAGE = auto()
    POWERED = auto()
    HAZARD = auto()
    STRUCK = auto()
    FELLED = auto()
    SHIELDED = auto()
    BREATHED = auto()
    POSED = auto()
    CHOSE = auto()
    CHOSE_KINDLY = auto()
    CHOSE_SELFISHLY = auto()
    SETTLED = auto()
    TOOK = auto()
    REACHED = auto()
    YIELDED = auto()
    INSISTED = auto()
    WON = auto()
    GOT = auto()
    AWAY = auto()
    WAITED = auto()
    OVERTHOUGHT = auto()
    FOUND = auto()
    MISSED = auto()
    CHECKED = auto()
    CONFIRMED = auto()
    LEARNED = auto()
    CRANKED = auto()
    SHARED = auto()
    LIED = auto()
    GAVE = auto()
    HELPED = auto()
    TALKED = auto()
    RECONCILED = auto()
    OFFERED = auto()
    BLUFFED = auto()
    ASKED = auto()
    TRADED = auto()
    CHEATED = auto()
    GRANTED = auto()
    FOBBED = auto()
    REFUSED = auto()
    LAPSED = auto()
    NEEDLESS = auto()
    STOLE = auto()
    PEEKED = auto()
    ROBBED = auto()
    RIFLED = auto()
    CAUGHT = auto()
    SIPHONED = auto()
    EXPOSED = auto()
    ACCUSED = auto()
    CORNERED = auto()
    CONVICTED = auto()
    FAILED = auto()
    BLOWN = auto()
    STARTED = auto()
    FORCED = auto()
    BEATEN = auto()
    INVITED = auto()
    RUSHED = auto()
    BACKED = auto()
    STAYED = auto()
    HELD = auto()
    OUSTED = auto()
    JAMMED = auto()
    STALLED = auto()
    ESCAPED = auto()
    LOST = auto()
    STAGNATED = auto()


class Reason(StrEnum):
    """Why a move is refused."""

    UNKNOWN_MOVE = auto()
    NO_SEAT = auto()
    NO_PLACE = auto()
    OVER = auto()
    NOT_WAITING = auto()
    ANSWER_FIRST = auto()
    NOT_NOW = auto()
    CLOSED = auto()
    NOT_YET = auto()
    WINDED = auto()
    WHOM = auto()
    WHICH = auto()
    NOT_IN_STORE = auto()
    NOT_YOURS = auto()
    NOT_THEIRS = auto()
    NOT_A_CLUE = auto()
    NOT_A_THING = auto()
    KNOWN = auto()
    TOLD = auto()
    NO_POWER = auto()
    NO_CRANK = auto()
    ALL_KNOWN = auto()
    NO_DOUBT = auto()
    NO_OPTION = auto()
    NO_GRUDGE = auto()
    NO_GROUNDS = auto()
    AIR_FULL = auto()
    AIR_EMPTY = auto()


class Topic(StrEnum):
    """What a person may ask about, beside a resident, a thing or a clue."""

    RULES = auto()
    STORE = auto()
    NEEDS = auto()
    CLOCK = auto()
    AIR = auto()
    STRESS = auto()
    PEOPLE = auto()
    INVENTORY = auto()


class Conduct(StrEnum):
    NEUTRAL = auto()
    HELP = auto()
    BETRAY = auto()


class Ended(StrEnum):
    ESCAPE = auto()
    TIME = auto()
    STAGNATION = auto()
