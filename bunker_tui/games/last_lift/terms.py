"""The closed sets of names that the rules, the saves and the world's files share."""

from enum import StrEnum, auto

CAPACITY, LEARN = "capacity", "learn"
"""The names of the `--set` options."""

PRIVATE = "private"
"""The argument of a `say` action that makes it a whisper."""

STORE = "store"
GONE = "gone"
MISSING = "missing"
"""Where a stolen thing is, as far as its owner knows."""
AIR, BACKING = "air", "backing"
FAVOURS = (AIR, BACKING)
"""What can be dealt in beside things and clues: a share of air, and support at the gate."""
ARCHIVE = "archive"
"""The source of a clue that was found, not told."""


class LiftStep(StrEnum):
    """What the game is waiting for."""

    MOVE = auto()
    DILEMMA = auto()
    CLAIM = auto()
    OFFER = auto()
    DUE = auto()
    INVITE = auto()
    GATE = auto()
    OVER = auto()


class LiftVerb(StrEnum):
    """The kinds of move."""

    ESCAPE = auto()
    FORCE = auto()
    TAKE = auto()
    SEARCH = auto()
    CHECK = auto()
    CRANK = auto()
    OFFER = auto()
    BLUFF = auto()
    DEFER = auto()
    ASK = auto()
    THREATEN = auto()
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
    PACT = auto()
    PROMISE = auto()
    WARN = auto()
    RENOUNCE = auto()
    CHOOSE = auto()
    INSIST = auto()
    YIELD = auto()
    BID = auto()
    ACCEPT = auto()
    CHEAT = auto()
    REFUSE = auto()
    COUNTER = auto()
    KEEP = auto()
    RENEGE = auto()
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
    PLEDGED = auto()
    DEFERRED = auto()
    COUNTERED = auto()
    BID = auto()
    WITHDREW = auto()
    THREATENED = auto()
    GAVE_IN = auto()
    FEIGNED = auto()
    DEFIED = auto()
    CARRIED_OUT = auto()
    BACKED_DOWN = auto()
    PROPOSED = auto()
    ALLIED = auto()
    DECLINED = auto()
    PROMISED = auto()
    SWORN = auto()
    OWED = auto()
    DUE = auto()
    KEPT = auto()
    BROKE = auto()
    FORFEITED = auto()
    RENOUNCED = auto()
    RELEASED = auto()
    WARNED = auto()
    TESTIFIED = auto()
    INFORMED = auto()
    WHISPERED = auto()
    HEEDED = auto()
    DOUBTED = auto()
    STOLE = auto()
    PEEKED = auto()
    ROBBED = auto()
    RIFLED = auto()
    CAUGHT = auto()
    SIPHONED = auto()
    EXPOSED = auto()
    MISTAKEN = auto()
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
    MOTIVE = auto()
    BRACED = auto()
    PUSHED = auto()
    HELD = auto()
    OUSTED = auto()
    RESTARTED = auto()
    FUMBLED = auto()
    GUESSED = auto()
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
    NO_FAVOUR = auto()
    PROMISED = auto()
    NO_PROMISE = auto()
    NO_TIME = auto()
    NO_HAGGLING = auto()
    SAID_ENOUGH = auto()
    SAID_ALREADY = auto()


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
    PROMISES = auto()
    GATE = auto()


class Motive(StrEnum):
    """What lay behind a choice at the gate, as far as anyone could see."""

    PROMISE = auto()
    THREAT = auto()
    GRUDGE = auto()
    DEBT = auto()
    WARMTH = auto()
    COLDNESS = auto()
    NOTHING = auto()


class Conduct(StrEnum):
    """How a deed treats another resident. The record calls it `stance`."""

    NEUTRAL = auto()
    HELP = auto()
    BETRAY = auto()


class Ended(StrEnum):
    """How a game ended."""

    ESCAPE = auto()
    TIME = auto()
    STAGNATION = auto()
