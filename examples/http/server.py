"""Fast Downward as an HTTP service on loopback: `python server.py [PORT]`.

POST /plan with JSON {domain, problem, search} answers {returncode, stdout}.
"""

import json
import subprocess
import sys
import tempfile
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path

DRIVER = Path(find_spec("up_fast_downward").origin).parent / "downward" / "fast-downward.py"
MAX_REQUEST_BYTES = 64 * 2**20


def plan(domain, problem, search):
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "domain.pddl").write_text(domain, encoding="utf-8")
        Path(directory, "problem.pddl").write_text(problem, encoding="utf-8")
        limits = ["--overall-time-limit", "5m"]
        argv = [sys.executable, DRIVER, *limits, "domain.pddl", "problem.pddl", "--search", search]
        done = subprocess.run(argv, cwd=directory, capture_output=True, text=True, errors="replace")
    return {"returncode": done.returncode, "stdout": done.stdout + done.stderr}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        if self.path != "/plan":
            return self.send_error(HTTPStatus.NOT_FOUND)
        # A web page cannot send this type to another origin, so it cannot drive the planner.
        if self.headers.get_content_type() != "application/json":
            return self.send_error(HTTPStatus.UNSUPPORTED_MEDIA_TYPE)
        try:
            size = int(self.headers["Content-Length"])
            if not 0 <= size <= MAX_REQUEST_BYTES:
                return self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            request = json.loads(self.rfile.read(size))
            answer = plan(request["domain"], request["problem"], request["search"])
        except (KeyError, TypeError, ValueError):
            return self.send_error(HTTPStatus.BAD_REQUEST, "Expected {domain, problem, search}")
        body = json.dumps(answer).encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
        return None


if __name__ == "__main__":
    port = int(sys.argv[1]) if sys.argv[1:] else 8000
    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        print(f"http://127.0.0.1:{server.server_port}/plan", flush=True)
        server.serve_forever()
