"""What a move is called, and what is at stake in it."""

from bunker_tui.engine.placeholders import filled
from bunker_tui.games.last_lift import odds
from bunker_tui.games.last_lift.legality import refusal
from bunker_tui.games.last_lift.phrases import Phrase
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.state import LiftMove, PendingDecision
from bunker_tui.games.last_lift.terms import Conduct, LiftStep, LiftVerb
from bunker_tui.games.last_lift.text import gate
from bunker_tui.games.last_lift.text.names import Names, gains
from bunker_tui.games.last_lift.view import LiftView

_CONDUCT: dict[Conduct, Phrase] = {Conduct.HELP: "wins_trust", Conduct.BETRAY: "loses_trust"}
_ENOUGH: tuple[Phrase, ...] = ("if_one", "if_two", "if_three")
_TERMS: dict[str, tuple[Phrase, Phrase]] = {
    LiftVerb.DEFER: ("later_terms", "refusal_terms"),
    LiftVerb.THREATEN: ("threat_terms", "defiance_terms"),
    LiftVerb.PACT: ("pact_terms", "refusal_terms"),
    LiftVerb.BID: ("bid_terms", "fight_terms"),
}
"""What agreeing and refusing bring, by the move that is being answered."""


def label(schema: WorldSchema, view: LiftView, move: LiftMove, *, stakes: bool = True) -> str:
    """The move in a few words, and then in brackets its stakes, if it is legal."""
    names, text, decision = Names(schema, view.puzzle), schema.move[move.verb], view.decision
    facts: dict[str, object] = {
        "whom": names(move.target, "someone"),
        "third": names(view.third(move.target) if move.target else "", "someone"),
        "item": names(move.item or (decision.item if decision else "")),
        "price": names(move.price),
        "rider": names(decision.seats[-1] if decision and decision.seats else "", "someone"),
        **_option(schema, view, move.item),
    }
    name = filled(text.label, facts)
    if not stakes or refusal(schema, view, move):
        return name
    facts |= schema.numbers.model_dump() | {
        "about": schema.thing[move.item].about if move.item in schema.thing else "",
        "cost": text.air,
        "crank": names.puzzle.crank,
        "chance": _chance(schema, view, move),
        "doubt": gate.doubt(schema, view),
    }
    if decision:
        facts |= _answer_facts(names, view, decision, move)
    at_stake = filled(text.stakes, facts)
    return f"{name} ({at_stake})" if at_stake else name


def _chance(schema: WorldSchema, view: LiftView, move: LiftMove) -> int:
    """Of the move succeeding, as far as the seat can tell."""
    match move.verb:
        case LiftVerb.ESCAPE:
            return odds.start_chance(gate.readiness(schema, view), view.power)
        case LiftVerb.FORCE:
            return odds.force_chance(schema, view.inventory)
        case LiftVerb.SEARCH:
            return odds.search_chance(schema, view.scarcity, view.inventory)
        case LiftVerb.STEAL:
            regard = view.others[move.target].regard
            return odds.theft_chance(schema, view.stress, view.reputation, regard)
    return 0


def _answer_facts(
    names: Names, view: LiftView, decision: PendingDecision, move: LiftMove
) -> dict[str, str]:
    schema = names.schema
    if view.step == LiftStep.GATE:
        rider = decision.seats[-1]
        phrase: Phrase = "keeps_promise" if move.verb == LiftVerb.BACK else "breaks_promise"
        promise = schema.say(phrase, who=names(rider)) * view.promised(view.seat, rider)
        return {"odds": gate.choice_odds(schema, view, move.verb), "promise": promise}
    if view.step == LiftStep.INVITE:
        left = view.third(move.target)
        broken = schema.say("breaks_promise", who=names(left))
        return {"promise": broken * view.promised(view.seat, left)}
    plain: Phrase = "trade_terms" if decision.price else "gift_terms"
    agreed, refused = _TERMS.get(decision.verb, (plain, "refusal_terms"))
    facts = {
        "who": names.all(decision.seats),
        "item": names(decision.item),
        "price": names(decision.price),
        "promise_rounds": schema.numbers.promise_rounds,
    }
    return {"terms": schema.say(agreed, **facts), "refusal": schema.say(refused, **facts)}


def _option(schema: WorldSchema, view: LiftView, name: str) -> dict[str, str]:
    dilemma = schema.dilemma.get(view.decision.item) if view.decision else None
    if dilemma is None or name not in dilemma.option:
        return {"option": schema.say("something"), "gains": ""}
    option, joint = dilemma.option[name], dilemma.joint
    conduct = schema.say(_CONDUCT[option.stance]) if option.stance in _CONDUCT else ""
    stakes = ", ".join(filter(None, (gains(schema, option), conduct)))
    if joint and joint.option == name:
        met, unmet = gains(schema, joint.met), gains(schema, joint.unmet)
        shared = schema.say(_ENOUGH[joint.needs - 1], met=met, unmet=unmet)
        stakes = "; ".join(filter(None, (stakes, shared)))
    return {"option": option.label, "gains": stakes}
