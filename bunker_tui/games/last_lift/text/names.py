"""Names for the game's things, and the facts that the world's wordings may use."""

from collections.abc import Iterable, Mapping

from bunker_tui.engine.placeholders import filled
from bunker_tui.files.text import listed
from bunker_tui.games.last_lift.schema import Gain, WorldSchema
from bunker_tui.games.last_lift.state import Deed
from bunker_tui.games.last_lift.terms import DeedKind


def gains(gain: Gain) -> str:
    """What a choice brings, in figures."""
    figures = {
        "{:+} air": gain.air,
        "others {:+} air": gain.others_air,
        "{:+}% power": gain.power,
        "{:+} stress": gain.stress,
    }
    parts = [text.format(amount) for text, amount in figures.items() if amount]
    return ", ".join(["a clue"] * gain.clue + parts)


class Names:
    """What everything is called in a game with one puzzle."""

    def __init__(self, schema: WorldSchema, puzzle: str) -> None:
        self.schema = schema
        self.puzzle = schema.puzzle[puzzle]
        self._named = {**schema.thing, **self.puzzle.clue, **schema.resident}

    def __call__(self, name: str, unknown: str = "that") -> str:
        return self._named[name].name if name in self._named else unknown

    def short(self, name: str) -> str:
        return self._named[name].phrases[0]

    def all(self, names: Iterable[str], empty: str = "nothing") -> str:
        return listed([self(name) for name in names]) or empty

    def value(self, clue: str, index: int) -> str:
        return self.puzzle.clue[clue].values[index]

    def facts(self, deed: Deed) -> dict[str, str]:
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
            facts["hearsay"] = f", if {self(deed.target)} is to be believed" * bool(deed.target)
        elif (dilemma := self.schema.dilemma.get(deed.price)) and deed.item in dilemma.option:
            option = dilemma.option[deed.item]
            facts["do"] = option.label[:1].lower() + option.label[1:]
            facts["does"] = option.does
            facts["spill"] = f" The others get {option.others_air:+} air." * bool(option.others_air)
        return facts

    def witnessed(self, deed: Deed) -> str:
        """A deed in one sentence, as a bystander would tell it."""
        effect = self.schema.deed[deed.kind]
        if not effect.others or deed.kind in (DeedKind.ROUND, DeedKind.ESCAPED):
            return ""
        return filled(effect.others[0].partition("\n")[0], self.facts(deed))


def texts(facts: Mapping[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in facts.items()}
