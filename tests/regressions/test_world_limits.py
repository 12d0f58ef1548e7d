"""What a world's prose names can be examined, and a limit is the number that it states."""

import json
import re
import shutil

import pytest

from bunker_tui.files.folders import bundled

SEEN_FROM = {
    "doorstep": ["knoll", "far ridge"],
    "threshold": ["far ridge", "relay"],
    "car_park": ["gate"],
    "square": ["weir", "lane", "school"],
    "school": ["square"],
    "mill": ["weir"],
    "kitchen": ["yard"],
    "radio_room": ["kitchen"],
}


@pytest.mark.parametrize("room", SEEN_FROM)
def test_a_place_that_the_relay_describes_can_be_examined_from_there(bunker, tmp_path, room):
    main = shutil.copytree(bundled("worlds") / "relay", tmp_path / "relay") / "world.toml"
    text = re.sub(r'(?m)^start = "\w+"', f'start = "{room}"', main.read_text("utf-8"), count=1)
    main.write_text(text, "utf-8")
    lines = "".join(json.dumps({"text": f"examine the {noun}"}) + "\n" for noun in SEEN_FROM[room])
    done = bunker("play", main.parent, "--json", "--no-save", input=lines)
    replies = [json.loads(line) for line in done.stdout.splitlines()[1:]]
    did = [[(it["verb"], it["ok"]) for it in reply["actions"]] for reply in replies]
    assert did == [[("examine", True)]] * len(SEEN_FROM[room])


def test_32_things_may_be_inside_each_other(bunker, tmp_path):
    text = '[world]\nid = "deep"\ntitle = "Deep"\n[story]\nstart = "box0"\nopening = "Begin."\n'
    text += '[rooms.box0]\nname = "Hall"\ndescription = "A hall."\n'
    for n in range(32):
        text += (
            f'[things.box{n + 1}]\nname = "box"\ndescription = "A."\nholds = "in"\nin = "box{n}"\n'
        )
    (tmp_path / "world.toml").write_text(text)
    done = bunker("play", tmp_path, "--json", "--no-save")
    assert done.returncode == 0, done.stderr
