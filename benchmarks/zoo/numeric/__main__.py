"""The planner as a resident process: python -m numeric [BUG]. It speaks the `serve` protocol."""

import json
import sys

from .search import GaveUpError, solve

for line in sys.stdin:
    request = json.loads(line)
    reply = {"id": request["id"], "status": "unsolvable"}
    try:
        if found := solve(request["domain"], request["problem"], *sys.argv[1:]):
            reply = {"id": request["id"], "plan": found[0], "cost": found[1]}
    except GaveUpError:
        reply["status"] = "gave-up"
    print(json.dumps(reply), flush=True)
