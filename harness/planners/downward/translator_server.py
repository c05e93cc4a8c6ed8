"""Keeps Fast Downward's translator warm, in a process of its own that loads nothing of planparity.

Each line on stdin names a directory. A fork translates `domain.pddl` and `problem.pddl` there, and
the answer is its exit code and peak memory. Forking keeps the translator's globals fresh.
"""

import gc
import json
import os
import sys
import traceback
from typing import NoReturn

from fast_downward.translate import main, options, pddl_parser

_OUT_OF_MEMORY, _CRASH, _BAD_INPUT = 20, 30, 31


def _translate(directory: str, extra: list[str]) -> NoReturn:
    code = _CRASH
    try:
        os.chdir(directory)
        for descriptor, name in ((1, "translate.out"), (2, "translate.err")):
            os.dup2(os.open(name, os.O_WRONLY | os.O_CREAT), descriptor)
        options.set_options(["domain.pddl", "problem.pddl", "--sas-file", "output.sas", *extra])
        main.main()
        code = 0
    except pddl_parser.ParseError as error:
        print(error)
        code = _BAD_INPUT
    except MemoryError:
        code = _OUT_OF_MEMORY
    except SystemExit as request:  # How the translator refuses some constructs.
        print(request)
        code = _BAD_INPUT
    except BaseException:
        traceback.print_exc()
    finally:
        try:
            sys.stdout.flush()
            sys.stderr.flush()
        finally:
            os._exit(code)


def serve() -> None:
    options.set_options(["domain.pddl", "problem.pddl"])  # Loads what argparse loads lazily.
    gc.freeze()
    gc.set_threshold(500_000)  # A fork lives for one task, and seldom needs a collection.
    for line in sys.stdin:
        if (pid := os.fork()) == 0:
            _translate(*json.loads(line))
        _, status, usage = os.wait4(pid, 0)
        print(json.dumps([os.waitstatus_to_exitcode(status), usage.ru_maxrss]), flush=True)


if __name__ == "__main__":
    serve()
