"""A world from before bargaining opens, keeps its own edits, and gains the new rules."""

from copy import deepcopy

import tomli_w

from bunker_tui.files.world_files import read_world_files
from bunker_tui.games.loader import find_world


def test_a_world_from_before_bargaining_plays_on(play, tmp_path):
    files = read_world_files(find_world("last-lift"))
    old = deepcopy(files.merged)
    for table in ("wording", "motive", "favour", "tactic"):
        del old[table]
    for kind in files.documents["bargains.toml"]["deed"]:
        del old["deed"][kind]
    for resident in old["resident"].values():
        del resident["tactics"], resident["chats"]
    del old["move"]["pact"], old["numbers"]["words"], old["story"]["pending"]["due"]
    old["story"] |= {"confirm": "Are you sure?", "topics": {"air": ["air"]}}
    old["intent"] = {"take": {"label": "taking", "examples": ["yoink the {thing}"]}}
    old["numbers"]["minutes"] = 7
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "world.toml").write_text(tomli_w.dumps(old), encoding="utf-8")

    player = play(tmp_path / "old", seed=24, seats="mediator")
    assert "84 minutes" in player.text
    assert "You put it to Suvi" in player.type("pact with Suvi")
    assert player.parse("yoink the crowbar").actions[0].verb == "take"
