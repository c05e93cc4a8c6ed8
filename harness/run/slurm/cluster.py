"""Array jobs on Slurm, through submitit.

Jobs leave their results as files in the output folder, and carry a name made from its path. So any
process can take over later: it waits until no job has that name, and submits whatever is missing.
That is also all it takes to run a pre-empted or lost job again.
"""

import getpass
import json
import math
import shutil
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from harness.config.loading import Config
from harness.isolation.machine import OVERHEAD_MB
from harness.model import HarnessError, InputError, Limits
from harness.model.files import read_text, write_atomically
from harness.run.fingerprint import digest_of

Call = Callable[[], object]

FRUITLESS_ROUNDS = 3

_STATE = ".planparity-slurm"
_START_SECONDS = 90
_LARGEST_ARRAY = 1000
_OUTAGE_SECONDS = 600


@dataclass(frozen=True)
class Settings:
    """The config's [slurm] table."""

    partition: str | None = None
    account: str | None = None
    time: int | None = None
    """Minutes for each job."""
    memory: int | None = None
    """MB for each job."""
    parallel: int = 256
    options: dict[str, Any] = field(default_factory=dict)

    def minutes(self, longest_seconds: float) -> int:
        needed = math.ceil((longest_seconds + _START_SECONDS) / 60)
        if self.time is not None and self.time < needed:
            raise InputError(f"time is {self.time} minutes, but one job needs {needed}")
        return self.time or max(needed, 20)

    def megabytes(self, limits: Limits) -> int:
        needed = (limits.memory_mb or 100) + OVERHEAD_MB
        if self.memory is not None and self.memory < needed:
            raise InputError(f"memory is {self.memory} MB, but one job needs {needed}")
        return self.memory or (needed if limits.memory_mb else 4000)

    def runs_per_job(self, limits: Limits) -> int:
        """So many fit even if each takes its whole time limit."""
        seconds = 60 * self.minutes(limits.seconds) - _START_SECONDS
        return max(1, int(seconds // (limits.seconds + 2)))


def slurm_request(
    config: Config, names: Sequence[object], out: object, seconds: float, limits: Limits
) -> dict[str, Any]:
    """What every submission stores, once it is clear that jobs of `seconds` can be submitted."""
    if find_spec("submitit") is None:
        raise InputError('--slurm needs submitit; install planparity with its "slurm" extra')
    if not shutil.which("sbatch"):
        raise InputError("--slurm needs Slurm, and there is no sbatch on the PATH")
    if not out or not all(isinstance(name, str | Path) for name in names):
        raise InputError("on Slurm, inputs go by name and `out` is a folder that all nodes see")
    with config.at("slurm"):
        Settings(**config.slurm).minutes(seconds)
        Settings(**config.slurm).megabytes(limits)
    return {"directory": Path.cwd(), "config": config.path, "slurm": config.slurm}


def _guarded(call: Call, refusal: Path) -> None:
    """Bad input would recur in every round, so it goes to whoever collects."""
    try:
        call()
    except InputError as error:
        write_atomically(refusal, str(error))
        raise


class Cluster:
    def __init__(self, out: Path) -> None:
        self.state = out.resolve() / _STATE
        self._name = f"planparity-{digest_of([self.state])[:12]}"

    def begin(self, request: dict[str, Any]) -> None:
        """Keep what `collect` needs. It names the config and holds none of its values."""
        write_atomically(self.state / "request.json", json.dumps(request, default=str))

    def request(self) -> dict[str, Any]:
        path = self.state / "request.json"
        if not path.is_file():
            raise InputError("nothing was submitted to Slurm from this folder", self.state.parent)
        try:
            return dict(json.loads(read_text(path)))
        except (ValueError, TypeError):
            raise InputError("the file is damaged; submit again with --resume", path) from None

    def clear(self) -> None:
        """Before a new run takes the folder."""
        if not self.state.is_dir():
            return
        if shutil.which("squeue") and self._active():
            raise InputError(
                "Slurm jobs still write here; wait with `planparity collect`, or end them with "
                f"`scancel --name {self._name}`",
                self.state.parent,
            )
        shutil.rmtree(self.state)

    def submit(
        self, calls: Sequence[Call], settings: Settings, seconds: float, limits: Limits
    ) -> None:
        import submitit

        executor = submitit.SlurmExecutor(self.state / "logs")
        executor.update_parameters(
            job_name=self._name,
            partition=settings.partition,
            account=settings.account,
            time=settings.minutes(seconds),
            mem=f"{settings.megabytes(limits)}M",
            cpus_per_task=1,
            array_parallelism=settings.parallel,
            signal_delay_s=1,
            stderr_to_stdout=True,
            use_srun=False,
            additional_parameters=settings.options,
        )
        guarded = partial(_guarded, refusal=self.state / "refusal.txt")
        try:
            for start in range(0, len(calls), _LARGEST_ARRAY):
                executor.map_array(guarded, calls[start : start + _LARGEST_ARRAY])
        except submitit.core.utils.FailedJobError as error:
            raise InputError(f"sbatch refuses the jobs; check [slurm]: {error}") from None

    def finish(
        self, missing: Callable[[], int], submit: Callable[[], None], tick: Callable[[], None]
    ) -> None:
        """Wait and submit again until nothing is missing, or rounds stop bringing anything."""
        fruitless, before = 0, None
        while True:
            nap = 0.5
            while self._active():
                tick()
                time.sleep(nap)
                nap = min(1.2 * nap, 30)
            if (refusal := self.state / "refusal.txt").is_file():
                cause = read_text(refusal)
                refusal.unlink()
                raise InputError(f"on the cluster: {cause}")
            left = missing()
            fruitless, before = fruitless + 1 if left == before else 0, left
            if not left or fruitless == FRUITLESS_ROUNDS:
                return
            submit()

    def _active(self) -> bool:
        command = ["squeue", "--noheader", "--all", "--format=%i", f"--name={self._name}"]
        deadline = time.monotonic() + _OUTAGE_SECONDS
        while True:
            asked = subprocess.run([*command, f"--user={getpass.getuser()}"], capture_output=True)
            if asked.returncode == 0:
                return bool(asked.stdout.strip())
            if time.monotonic() > deadline:
                raise HarnessError(f"squeue fails: {asked.stderr.decode(errors='replace').strip()}")
            time.sleep(5)
