"""The verbs, grouped by when they are used and what they take."""

from bunker_tui.games.last_lift.terms import LiftStep, LiftVerb


def _verbs(names: str) -> frozenset[LiftVerb]:
    return frozenset(map(LiftVerb, names.split()))


_ANSWERS = {
    LiftStep.DILEMMA: _verbs("choose"),
    LiftStep.CLAIM: _verbs("insist yield bid"),
    LiftStep.OFFER: _verbs("accept cheat refuse counter"),
    LiftStep.DUE: _verbs("keep renege"),
    LiftStep.INVITE: _verbs("invite"),
    LiftStep.GATE: _verbs("rush back stay"),
}
STEP_OF = dict.fromkeys(LiftVerb, LiftStep.MOVE) | {
    verb: step for step, verbs in _ANSWERS.items() for verb in verbs
}
WORDS = _verbs("pact promise warn renounce")
"""These are said at once, and leave the seat its move for the round."""
PRICED = _verbs("offer bluff defer")
DEALS = PRICED | _verbs("ask threaten")
"""These are put to another resident, who has to answer."""
WITH_FAVOURS = DEALS | _verbs("promise bid counter")
WITH_ITEM = WITH_FAVOURS | _verbs("share lie give steal take choose")
WITH_TARGET = (
    DEALS | WORDS | _verbs("share lie give steal help talk reconcile accuse siphon invite")
)
