"""A copy of a world in a folder of its own, to be edited as an author would."""

from pathlib import Path

from bunker_tui.files.errors import BunkerError
from bunker_tui.games.loader import load_world

MANOR = (Path(__file__).parent / "manor" / "world.toml").read_text(encoding="utf-8")


class Draft:
    def __init__(self, folder, text=MANOR):
        folder.mkdir(parents=True)
        self.folder = folder
        self.file = folder / "world.toml"
        self.write(text)

    def write(self, text):
        self.text = text
        self.file.write_text(text, encoding="utf-8")
        return self

    def add(self, text):
        return self.write(f"{self.text}\n{text}\n")

    def replace(self, old, new):
        assert old in self.text
        return self.write(self.text.replace(old, new))

    def refusal(self):
        try:
            load_world(self.folder)
        except BunkerError as error:
            return str(error)
        raise AssertionError("the world loaded")


def do(game, *actions):
    """Direct actions, written "verb target second". Returns the last one's refusal, or None."""
    refusal = None
    for action in actions:
        assert refusal is None, game.text
        verb, target, second = [*action.split(), None, None][:3]
        if verb == "say":
            game.act(verb, second, intent=target)
        else:
            game.act(verb, target, second=second)
        refusal = game.reply.moves[0].outcome.refusal
    return refusal


def delta(game):
    """The saved state, without the turn count and the memory of what was said."""
    whole = game.session.world.rules.delta(game.session.match.state)
    return {key: value for key, value in whole.items() if key not in ("turn", "said")}
