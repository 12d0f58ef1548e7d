"""The guide's examples are played from its page, and the reference is held to the code."""

import re
from pathlib import Path

import pytest
from pydantic import BaseModel

from bunker_tui.cli.main import main
from bunker_tui.games.adventure import schema
from bunker_tui.games.adventure.defaults import standard
from bunker_tui.games.header import Header
from tests.games.adventure.drafts import Draft

DOCS = Path(__file__).parents[3] / "docs"
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


class Reader:
    """Does what the guide says, and returns each block as it should be printed."""

    def __init__(self, folder, play, printed):
        self.draft = Draft(folder, "")
        self.play = play
        self.printed = printed
        self.game = None

    def toml(self, block):
        self.draft.add(block)
        return block

    def diff(self, block):
        for old, new in re.findall(r"^-(.*)\n\+(.*)$", block, re.MULTILINE):
            self.draft.replace(f"\n{old}\n", f"\n{new}\n")
        return block

    def text(self, block):
        self.game = self.game or self.play(self.draft.folder)
        lines = re.findall(r"^> (.*)$", block, re.MULTILINE)
        played = "\n\n".join(f"> {line}\n{self.game.type(line)}" for line in lines)
        return played.replace(str(self.draft.folder), "ferry")

    def console(self, block):
        command = block.split("\n")[0]
        assert command.startswith(f"$ bunker check {self.draft.folder.name}")
        main(["check", str(self.draft.folder)])
        lines = self.printed().strip().split("\n")
        return "\n".join([command, *(lines[-1:] if command.endswith("| tail -1") else lines)])


def parts():
    """The blocks of the game that the guide grows, and then those of each recipe."""
    page = (DOCS / "writing-worlds.md").read_text(encoding="utf-8")
    found = {"ferry": []}
    for kind, block in BLOCK.findall(page):
        if recipe := re.match(r'world = { id = "(\w+)"', block):
            found[recipe[1]] = []
        found[list(found)[-1]].append((kind, block))
    return found


@pytest.mark.parametrize("name", parts())
def test_the_guide_plays_as_printed(name, tmp_path, play, capsys):
    reader = Reader(tmp_path / name, play, lambda: capsys.readouterr().out)
    assert {kind for kind, _ in parts()[name]} >= {"toml", "text", "console"}
    for kind, block in parts()[name]:
        # The page wraps long lines.
        assert " ".join(getattr(reader, kind)(block).split()) == " ".join(block.split())


def test_the_conversation_page_plays_as_printed(tmp_path, play):
    reader = Reader(tmp_path / "ferry", play, None)
    blocks = BLOCK.findall((DOCS / "conversation.md").read_text(encoding="utf-8"))
    assert [kind for kind, _ in blocks] == ["toml", "text"] * 3
    for kind, block in blocks:
        assert " ".join(getattr(reader, kind)(block).split()) == " ".join(block.split())
        if kind == "toml" and reader.game:
            reader.game.type("/reload")
    assert main(["check", str(reader.draft.folder)]) == 0


def test_the_reference_names_every_key_verb_and_message():
    pages = ("world-format.md", "conversation.md")
    page = "".join((DOCS / name).read_text(encoding="utf-8") for name in pages)
    named = {word for code in re.findall(r"`([^`\n]+)`", page) for word in re.findall(r"\w+", code)}
    classes = [value for value in vars(schema).values() if isinstance(value, type)]
    tables = [Header, *(kind for kind in classes if issubclass(kind, BaseModel))]
    tables.remove(schema.DerivedRule)  # No author writes one.
    tables.remove(schema.Defaults)  # No world writes one.
    keys = {field.alias or name for table in tables for name, field in table.model_fields.items()}
    assert {*keys, *standard().verbs, *standard().messages} - named == set()
