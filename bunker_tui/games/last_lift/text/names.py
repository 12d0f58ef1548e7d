"""Names for the game's things, and the facts that the world's wordings may use."""

from collections.abc import Iterable

from bunker_tui.engine.placeholders import filled
from bunker_tui.files.text import listed
from bunker_tui.games.last_lift.phrases import Phrase
from bunker_tui.games.last_lift.schema import Gain, Named, WorldSchema
from bunker_tui.games.last_lift.state import Deed
from bunker_tui.games.last_lift.terms import DeedKind, Motive


def gains(schema: WorldSchema, gain: Gain) -> str:
    """What a choice brings, in figures."""
    figures: dict[Phrase, int] = {
        "a_clue": gain.clue,
        "air_gain": gain.air,
        "others_air_gain": gain.others_air,
        "power_gain": gain.power,
        "stress_gain": gain.stress,
    }
    return ", ".join(schema.say(key, amount=f"{n:+}") for key, n in figures.items() if n)


class Names:
    """What everything is called in a game with one puzzle."""

    def __init__(self, schema: WorldSchema, puzzle: str, viewer: str = "") -> None:
        self.schema = schema
        self.puzzle = schema.puzzle[puzzle]
        self.viewer = viewer
        self._named: dict[str, Named] = {**schema.thing, **self.puzzle.clue, **schema.resident}
        self._named.update(schema.favour.items())

    def __call__(self, name: str, unknown: Phrase = "something") -> str:
        return self._named[name].name if name in self._named else self.schema.say(unknown)

    def or_you(self, seat: str) -> str:
        """A resident's name, or "you" for the viewer."""
        return self.schema.say("you") if seat == self.viewer else self(seat)

    def short(self, name: str) -> str:
        """Without its article."""
        return self._named[name].phrases[0]

    def all(self, names: Iterable[str], empty: Phrase = "nothing") -> str:
        return listed([self(name) for name in names]) or self.schema.say(empty)

    def value(self, clue: str, index: int) -> str:
        return self.puzzle.clue[clue].values[index]

    def facts(self, deed: Deed) -> dict[str, str]:
        """The values for the placeholders in a deed's wordings."""
        say = self.schema.say
        third = [seat for seat in self.schema.resident if seat not in (deed.seat, deed.target)]
        facts = {
            "who": self(deed.seat),
            "whom": self(deed.target),
            "third": self.all(third),
            "item": self(deed.item),
            "price": self(deed.price),
            "amount": str(deed.amount),
        }
        if deed.kind == DeedKind.LEARNED:
            facts["value"] = self.value(deed.item, deed.amount)
            facts["hearsay"] = say("hearsay", who=self(deed.target)) * bool(deed.target)
        elif deed.kind == DeedKind.BRACED:
            facts["backer"] = say("backer", who=self.or_you(deed.target)) * bool(deed.target)
        elif deed.kind == DeedKind.MOTIVE:
            facts["motive"] = filled(
                self.schema.motive[Motive(deed.item)], facts | {"whom": self.or_you(deed.target)}
            )
        elif (dilemma := self.schema.dilemma.get(deed.price)) and deed.item in dilemma.option:
            option = dilemma.option[deed.item]
            facts["do"] = option.label[:1].lower() + option.label[1:]
            facts["does"] = option.does
            facts["spill"] = say("spill", amount=f"{option.others_air:+}") * bool(option.others_air)
        return facts

    def witnessed(self, deed: Deed) -> str:
        """A deed in one sentence, as a bystander would tell it."""
        effect = self.schema.deed[deed.kind]
        if not effect.others or deed.kind in (DeedKind.ROUND, DeedKind.ESCAPED):
            return ""
        return filled(effect.others[0].partition("\n")[0], self.facts(deed))
