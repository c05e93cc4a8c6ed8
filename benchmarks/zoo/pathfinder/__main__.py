"""The pathfinder as a `serve` program: python -m pathfinder SETUP [BUG]."""

import json
import sys

from pathfinder.session import Session

session = Session(*sys.argv[1:])
for line in sys.stdin:
    request = json.loads(line)
    path = session.find_path(request)
    reply = {"status": "unsolvable"} if path is None else {"plan": path}
    print(json.dumps({"id": request["id"], **reply}), flush=True)
