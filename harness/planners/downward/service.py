"""Fast Downward as an HTTP service: `POST /plan` with `{domain, problem, search}`."""

from base64 import b64encode
from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import parse_qsl, unquote, urlsplit

from harness.config.secrets import secrets_in
from harness.isolation.sandbox import Sandbox
from harness.model import (
    OPTIMAL,
    Crashed,
    InputError,
    LimitHit,
    Outcome,
    PddlView,
    PlannerInfo,
    Task,
)
from harness.planners.base import Planner, Sources
from harness.planners.downward import log
from harness.planners.downward.promise import guarantee_of, require_promise

CONNECT_SECONDS = 5.0


@dataclass(frozen=True, kw_only=True)
class Service(Planner):
    url: str
    search: str
    connect_seconds: float = CONNECT_SECONDS
    read_seconds: float | None = None
    """None: the run's time limit."""
    promise_inferred: bool = True

    @property
    def secrets(self) -> tuple[str, ...]:
        url = urlsplit(self.url)
        parts = [url.username or "", url.password or ""]
        header = b64encode(unquote(":".join(parts)).encode()).decode() if any(parts) else ""
        queried = secrets_in(parse_qsl(url.query))
        return (*super().secrets, *parts, *map(unquote, parts), header, url.query, *queried)

    def prepare(self, task: Task) -> None:
        import httpx  # noqa: F401

    def solve(self, task: Task, sandbox: Sandbox) -> Outcome:
        view = self.view(task)
        # In a fork, so that a service that drips or floods its answer meets the limits too.
        return sandbox.call(lambda: self._post(view, sandbox.remaining), self.environment)

    def _post(self, view: PddlView, seconds: float) -> Outcome:
        import httpx

        request = {"domain": view.domain, "problem": view.problem, "search": self.search}
        timeout = httpx.Timeout(self.read_seconds or seconds, connect=self.connect_seconds)
        try:
            # A proxy named in the environment cannot reach a service on this machine.
            response = httpx.post(
                self.url, json=request, timeout=timeout, trust_env=not _is_local(self.url)
            )
        except (httpx.ReadTimeout, httpx.WriteTimeout):
            return LimitHit("time", "the service did not answer in time")
        except httpx.HTTPError as error:
            return Crashed(f"the service cannot be reached: {type(error).__name__}: {error}")
        if response.status_code == HTTPStatus.GATEWAY_TIMEOUT:
            return LimitHit("time", "a gateway gave up waiting for the service (HTTP 504)")
        try:
            answer = response.json() if response.is_success else None
        except ValueError:
            answer = None
        match answer:
            case {"returncode": int(code), "stdout": str(output)} if not isinstance(code, bool):
                print(output)
            case _:
                print(response.text)
                return Crashed(
                    f"the service answered HTTP {response.status_code}, "
                    'without the JSON {"returncode": …, "stdout": …}'
                )
        if self.promise_inferred and self.info.guarantee == OPTIMAL and 0 <= code < 30:
            conditional = "conditional-effects" in view.features
            require_promise(self.search, log.has_axioms(output), conditional)
        return log.outcome_of(code, output, "", log.plan_in_log(output), view.units)


def _is_local(url: str) -> bool:
    """Not over HTTPS, where the environment also names the certificates."""
    parts = urlsplit(url)
    return parts.scheme == "http" and parts.hostname in ("localhost", "127.0.0.1", "::1")


def service(name: str, url: str, search: str) -> Service:
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise InputError("url must look like http://127.0.0.1:8000/plan")
    parts = parts._replace(path="/plan") if parts.path in ("", "/") else parts
    shown = parts._replace(netloc=parts.netloc.rpartition("@")[2], query="", fragment="").geturl()
    info = PlannerInfo(
        name,
        guarantee_of(search),
        f"The service at {shown} with {search}",
        counts=log.COUNTS,
        max_cost=log.MAX_COST,
    )
    return Service(info=info, url=parts.geturl(), search=search, sources=Sources(complete=False))
