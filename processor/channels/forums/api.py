"""Calling a forum's API, and turning each way in which that fails into one line that names the cause."""

import re
import time
from collections.abc import Callable
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any, TypeVar

import httpx
import msgspec

from orders.wording import excerpt
from processor.errors import Busy, ChannelDown, Undeliverable
from processor.settings import ForumSite

TIMEOUT = 20.0
LONGEST_WAIT = 5.0  # Seconds. Told to wait for longer, we come back later instead.
SHORTEST_WAIT = 0.5
MOST_TRIES = 3
T = TypeVar("T")
_BAD_KEY = re.compile(r"API username or key is invalid", re.I)
_FLOOD = re.compile(r"wait .*before|only post (?:once )?every|too many messages|too-many-(?:posts|messages)", re.I)


class Api:
    def __init__(self, name: str, site: ForumSite, headers: Callable[[], dict[str, str]]) -> None:
        self._name = name
        self._site = site
        self._headers = headers
        self._client: httpx.Client | None = None
        self._not_before = 0.0

    def get(self, path: str, shape: type[T], **query: str | int) -> T:
        return self.call("GET", path, shape, params=query)

    def call(self, method: str, path: str, shape: type[T], **request: Any) -> T:
        for _ in range(MOST_TRIES):
            if (wait := self._not_before - time.monotonic()) > LONGEST_WAIT:
                break
            time.sleep(max(0, wait))
            response = self._request(method, path, request)
            if (asked := _asked_to_wait(response)) is None:
                return self._read(response, shape)
            self._not_before = time.monotonic() + max(asked, SHORTEST_WAIT)
        raise Busy(
            f"The forum {self._name} asks us to slow down.", max(LONGEST_WAIT, self._not_before - time.monotonic())
        )

    def _request(self, method: str, path: str, request: dict[str, Any]) -> httpx.Response:
        if self._client is None:
            # A session's cookie would stand in for the key, and bring a browser's rules with it.
            no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=()))
            self._client = httpx.Client(headers=self._headers(), cookies=no_cookies, verify=self._site.trust())
        try:
            url = path if "://" in path else f"{self._site.url}{path}"
            return self._client.request(method, url, timeout=TIMEOUT, **request)
        except httpx.TimeoutException:
            raise ChannelDown(f"The forum {self._name} did not answer within {TIMEOUT:.0f} seconds.") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise ChannelDown(f"The forum {self._name} cannot be reached: {error}") from None

    def _read(self, response: httpx.Response, shape: type[T]) -> T:
        status, said = response.status_code, _complaint(response)
        if status == 401 or _BAD_KEY.search(said):
            self.close()  # So that the key is read afresh.
            raise ChannelDown(f"The forum {self._name} refuses the key ({status}: {said})")
        if response.is_redirect:
            raise ChannelDown(f"The forum {self._name} redirects ({status}). Check its `url` in ravenpost.toml.")
        is_a_page = "html" in response.headers.get("content-type", "") and response.text.lstrip().startswith("<")
        # A firewall may refuse one post for its words, and let all others through.
        if is_a_page and not (status == 404 or (response.request.method == "POST" and response.is_client_error)):
            raise ChannelDown(
                f"The forum {self._name} answered {status} with a web page, as a proxy in front of it may."
            )
        if response.is_server_error:
            raise ChannelDown(f"The forum {self._name} has a fault ({status}: {said})")
        if response.is_error:
            raise Undeliverable(f"the forum {self._name} answered {status}: {said}", for_good=True)
        try:
            return msgspec.json.decode(response.content, type=shape, strict=False)
        except msgspec.DecodeError as error:
            raise ChannelDown(f"The forum {self._name} gave an answer that was not expected: {error}") from None

    def close(self) -> None:
        if self._client:
            self._client.close()
        self._client = None


class _Status(msgspec.Struct):
    message: str = ""


class _Refusal(msgspec.Struct):
    """The fields in which the three kinds of forum explain themselves."""

    message: str = ""
    errors: Any = None
    status: _Status | int | None = None
    retry_after: float | None = None
    extras: dict[str, Any] | None = None


def _refusal(response: httpx.Response) -> _Refusal:
    try:
        return msgspec.json.decode(response.content, type=_Refusal, strict=False)
    except msgspec.DecodeError:
        return _Refusal("" if "<" in response.text else response.text)


def _complaint(response: httpx.Response) -> str:
    if response.is_success:
        return ""
    refusal = _refusal(response)
    listed = " ".join(map(str, refusal.errors)) if isinstance(refusal.errors, list) else ""
    nested = refusal.status.message if isinstance(refusal.status, _Status) else ""
    return excerpt(" ".join((refusal.message or listed or nested or response.reason_phrase).split()))


def _asked_to_wait(response: httpx.Response) -> float | None:
    """Seconds. NodeBB's flood control gives them only in a sentence."""
    if response.status_code == 429:
        refusal, header = _refusal(response), response.headers.get("retry-after", "")
        given = refusal.retry_after or (refusal.extras or {}).get("wait_seconds") or (header.isdecimal() and header)
        return float(given or 10)
    if response.status_code == 400 and _FLOOD.search(said := _complaint(response)):
        return float(seconds[1]) if (seconds := re.search(r"(\d+) second", said)) else 2.0
    return None
