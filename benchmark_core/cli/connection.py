"""HTTP to an IVS Bench site: the token, retries, and its errors as plain messages."""

import time
from collections.abc import Callable, Iterable
from typing import Any

import httpx

from benchmark_core.problems import InputError, Problem

PAUSES = (0.5, 1.0, 2.0, 4.0)  # seconds before each new attempt
LONGEST_PAUSE = 60
PASSING_STATUSES = {429, 500, 502, 503, 504}


class SiteError(InputError):
    """The site refused a request or could not be reached. `status` is its HTTP status, if it gave one."""

    def __init__(self, problems: str | Iterable[Problem], status: int | None = None) -> None:
        super().__init__(problems)
        self.status = status


class PassingError(SiteError):
    """A failure that may be over at the next attempt."""

    retry_after = 0


class Connection:
    def __init__(self, server: str, token: str | None) -> None:
        self.server = server.strip().rstrip("/").removesuffix("/api/v1")
        if not self.server.lower().startswith(("http://", "https://")):
            raise InputError(f"The site's address must start with http:// or https://, unlike {server!r}.")
        token = (token or "").strip()
        if token and not (token.isascii() and token.isalnum()):
            raise InputError(f"A token has only letters and digits. Copy it again from {self.account_url}")
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        try:
            self.http = httpx.Client(
                base_url=f"{self.server}/api/v1/", headers=headers, timeout=httpx.Timeout(120, connect=10)
            )
        except httpx.InvalidURL as error:
            raise InputError(f"{server!r} is not a web address: {error}") from error

    @property
    def account_url(self) -> str:
        return f"{self.server}/account/"

    def json(self, method: str, path: str, **options: Any) -> Any:
        return self.request(method, path, self._read_json, **options)

    def request[T](self, method: str, path: str, read: Callable[[httpx.Response], T], **options: Any) -> T:
        """Send a request and read its answer, trying again while that may help. It must be safe to repeat."""
        for pause in PAUSES:
            try:
                return self._attempt(method, path, read, options)
            except PassingError as error:
                if error.retry_after > LONGEST_PAUSE:
                    raise
                time.sleep(max(pause, error.retry_after))
        return self._attempt(method, path, read, options)

    def _attempt[T](self, method: str, path: str, read: Callable[[httpx.Response], T], options: Any) -> T:
        try:
            # A redirected POST would arrive as a GET, without its file.
            with self.http.stream(method, path, follow_redirects=method == "GET", **options) as response:
                if not response.is_success:
                    raise self._refusal(response)
                return read(response)
        except httpx.RequestError as error:
            raise PassingError(f"The connection to {self.server} failed: {error}") from error

    def _read_json(self, response: httpx.Response) -> Any:
        response.read()
        try:
            return response.json()
        except ValueError:
            raise SiteError(f"{self.server} does not answer like an IVS Bench site.") from None

    def _refusal(self, response: httpx.Response) -> SiteError:
        status = response.status_code
        try:
            body = self._read_json(response)
            problems = [Problem(p["message"], p.get("line"), p.get("file")) for p in body.get("problems", [])]
            problems = problems or [Problem(body["detail"])]
        except SiteError, KeyError, AttributeError:
            problems = [Problem(f"{response.url} answered {status} {response.reason_phrase}.")]

        if status == 401:
            problems.append(Problem(f"Create a token at {self.account_url} and put it in IVS_TOKEN."))
        if response.has_redirect_location:
            problems.append(Problem(f"Use the site's new address: {response.headers['Location']}"))
        if status not in PASSING_STATUSES:
            return SiteError(problems, status)
        error = PassingError(problems, status)
        if (seconds := response.headers.get("Retry-After", "")).isdecimal():
            error.retry_after = int(seconds)
        return error
