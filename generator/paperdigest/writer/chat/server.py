"""Ask the publisher's chat server, and turn each way in which it can fail into a message with its cure."""

import json
import os
import re
import threading
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import requests
import tenacity

from paperdigest.errors import DigestError
from paperdigest.runtime.progress import say
from paperdigest.settings import Project

ATTEMPTS, MAX_WAIT, MAX_REPLY_BYTES = 5, 120, 1_000_000
_OPTIONAL = ("reasoning_effort", "response_format", "temperature", "max_tokens")
_OTHER_WORDS = {"response_format": "json_schema", "reasoning_effort": "reasoning"}

Messages = list[dict[str, str]]


class Reply(NamedTuple):
    text: str
    is_cut: bool = False


class _Busy(DigestError):
    wait = 0.0


class Server:
    def __init__(self, project: Project) -> None:
        self.settings, self.file = project.settings.writer, project.config
        if not re.match(r"https?://[^/\s\[]|https?://\[[\w:]+\]", self.settings.endpoint) or not self.settings.model:
            cure = "Give both, as in `endpoint: http://127.0.0.1:11434/v1` and `model: llama3.2`."
            raise DigestError("`writer` needs the web address of an `endpoint`, and a `model`", cure, self.file)
        self.url = self.settings.endpoint.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        self.host = urlsplit(self.url).netloc.rpartition("@")[2]
        self.key = os.environ.get(self.settings.key_variable, "").strip()
        if not (self.key.isascii() and self.key.isprintable()):
            raise DigestError(f"{self.settings.key_variable} holds a character that no key has", "Copy the key again.")
        self.tokens = 0
        self._refused: set[str] = set()
        self._lock = threading.Lock()

    def ask(self, messages: Messages, parts: list[str], max_tokens: int) -> Reply:
        """For a JSON object of those parts. The reply is empty if the question is too long for the model."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_Busy),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=self._wait,
            reraise=True,
        )
        while (reply := retrying(self._attempt, self._request(messages, parts, max_tokens))) is None:
            pass
        return Reply("") if self.key and self.key in reply.text and len(self.key) > 7 else reply

    def _request(self, messages: Messages, parts: list[str], max_tokens: int) -> dict[str, Any]:
        properties = {part: {"type": "string"} for part in parts}
        schema = {"type": "object", "properties": properties, "required": parts, "additionalProperties": False}
        request = {
            "model": self.settings.model,
            "messages": messages,
            "temperature": 0,
            "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens": max_tokens,
            "reasoning_effort": "none",
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "card", "strict": True, "schema": schema},
            },
        }
        return {name: value for name, value in request.items() if name not in self._refused}

    def _wait(self, state: tenacity.RetryCallState) -> float:
        asked = getattr(state.outcome and state.outcome.exception(), "wait", 0)
        return float(min(max(self.settings.pause * 2 ** (state.attempt_number - 1), asked), MAX_WAIT))

    def _attempt(self, request: dict[str, Any]) -> Reply | None:
        """None if the server refuses a parameter that we can do without."""
        response, body = self._post(request)
        if response.status_code == 200:
            return self._reply(body)
        said = " ".join((body.replace(self.key, "…") if self.key else body).split())
        if response.status_code in (400, 413) and re.search(r"context.(?:size|length|window)", said):
            return Reply("")
        named = [
            name for name in _OPTIONAL if name in request and (name in said or _OTHER_WORDS.get(name, name) in said)
        ]
        if response.status_code in (400, 422) and named:
            with self._lock:
                if named[0] not in self._refused:
                    say(f"note: {self.host} refuses `{named[0]}`, so it is left out. Nothing needs to be done.")
                self._refused.add(named[0])
            return None
        raise self._error(response, said)

    def _post(self, request: dict[str, Any]) -> tuple[requests.Response, str]:
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        try:
            with requests.Session() as session:
                session.trust_env = self.url.startswith("https:")  # a proxy could read the key in plain HTTP
                response = session.post(
                    self.url,
                    json=request,
                    headers=headers,
                    timeout=self.settings.timeout,
                    allow_redirects=False,
                    stream=True,
                )
                body = bytearray()
                for piece in response.iter_content(1 << 16):
                    body += piece
                    if len(body) > MAX_REPLY_BYTES:
                        break
                return response, body.decode(errors="replace")
        except requests.Timeout:
            cure = "Raise `timeout` or lower `at_once` under `writer`."
            raise DigestError(
                f"{self.host} did not answer within {self.settings.timeout:g} s", cure, self.file
            ) from None
        except requests.exceptions.ChunkedEncodingError:
            raise _Busy(f"the replies of {self.host} are cut short", "Check the server's log, and try again.") from None
        except requests.RequestException as error:
            cure = "Start the server, or mend `endpoint` under `writer`."
            raise DigestError(f"{self.host} cannot be reached ({type(error).__name__})", cure, self.file) from None

    def _reply(self, body: str) -> Reply:
        try:
            answer = json.loads(body)
            choice, usage = answer["choices"][0], answer.get("usage") or {}
            with self._lock:
                self.tokens += int(usage.get("total_tokens") or 0)
            return Reply(str(choice["message"].get("content") or ""), choice.get("finish_reason") == "length")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            cure = "Mend `endpoint` under `writer`. It usually ends in /v1."
            raise DigestError(f"{self.host} does not answer as a chat server does", cure, self.file) from None

    def _error(self, response: requests.Response, said: str) -> DigestError:
        status, reason = response.status_code, re.search(r'"message": ?"((?:[^"\\]|\\.)*)', said)
        problem = f"{self.host} answered {status} ({(reason[1] if reason else said)[:200] or 'with no reason'})"
        if status in (401, 403):  # the reason may quote a part of the key
            cure = f"Put a valid key in the variable {self.settings.key_variable}, which on GitHub is a secret."
            return DigestError(f"{self.host} answered {status}, so the key is wrong or missing", cure)
        if status == 402 or (status == 429 and re.search(r"(?i)quota|credit|billing", said)):
            return DigestError(problem, "The quota is spent. Add credit or wait, and `write` goes on from here.")
        if status in (408, 429) or status >= 500:
            busy = _Busy(problem, "Lower `at_once` under `writer`, or try again later.", self.file)
            busy.wait = float(after) if (after := response.headers.get("Retry-After", "")).isdecimal() else 0
            return busy
        if status < 400:
            cure = "No redirect is followed, so that the key stays where it is sent. Give the final `endpoint`."
        elif status == 404 or "model" in said.lower():
            cure = f"Check that the server has the `model` '{self.settings.model}', and that `endpoint` ends in /v1."
        else:
            cure = "The server refuses a parameter. Lower `max_tokens` under `writer`, or use another `model`."
        return DigestError(problem, cure, self.file)
