import tomllib

import pytest

from bunker_tui.files.folders import bundled
from bunker_tui.files.toml_lines import key_lines

AWKWARD = '''\
# a [comment] = "with marks"
title = """one
[not.a.table] \\""" still
""""
"dotted.name" . 'b#' = 1979-05-27 07:32:00.5  # gone
[[rule]]
say = [
  'a]', # b,
  { when.flags = ["x"], text = "}" },
]
[[rule]]
[[rule.say]]
text = "é"
[rule.when]
room = "hall"
'''


def keys(value, key=()):
    items = value.items() if isinstance(value, dict) else enumerate(value)
    for part, item in items:
        yield (*key, part)
        if isinstance(item, dict | list):
            yield from keys(item, (*key, part))


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_strings_comments_and_lists_of_tables_do_not_throw_the_count(ending):
    lines = key_lines(AWKWARD.replace("\n", ending))
    assert set(lines) == set(keys(tomllib.loads(AWKWARD)))
    assert lines["dotted.name", "b#"] == 5
    assert lines["rule", 0, "say", 1, "when", "flags", 0] == 9
    assert lines["rule", 1, "say", 0, "text"] == 13
    assert lines["rule", 1, "when", "room"] == 15


def test_every_key_of_the_bundled_worlds_is_on_the_line_given():
    for path in bundled("worlds").glob("*/*.toml"):
        text = path.read_text(encoding="utf-8")
        lines, rows = key_lines(text), text.split("\n")
        assert set(lines) == set(keys(tomllib.loads(text)))
        assert all(key[-1] in rows[n - 1] for key, n in lines.items() if isinstance(key[-1], str))
