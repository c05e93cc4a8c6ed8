"""The pathfinder as a `serve` program: python -m pathfinder SETUP [BUG]."""

import json
import sys

from pathfinder.answers import find_path

request = {}
for line in sys.stdin:
    request |= json.loads(line)
    path = find_path(request, *sys.argv[1:])
    reply = {"status": "unsolvable"} if path is None else {"plan": path}
    print(json.dumps({"id": request["id"], **reply}), flush=True)
