"""`bunker worlds`: the bundled worlds."""

import json
from argparse import Namespace

from bunker_tui.games.loader import bundled_headers


def run(args: Namespace) -> int:
    headers = bundled_headers()
    if args.json:
        print(json.dumps([header.model_dump() for header in headers]))
        return 0
    width = max(len(header.id) for header in headers)
    for header in headers:
        print(f"{header.id:<{width}}  {header.title}. {header.blurb}".rstrip())
    return 0
