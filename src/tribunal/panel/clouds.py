"""Signing in to a cloud, through its own library, as whoever the environment says the user is."""

import asyncio
import logging
import os
import re
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from tribunal.panel.config import CloudName, WireName
from tribunal.panel.faults import MAX_TEXT, Fault
from tribunal.panel.scrub import MASK, Scrubber

Headers = dict[str, str]
Signer = Callable[[str, Headers, bytes | None], Headers]
"""Gives the headers that let one request in, from its address, headers and body. It may block."""

_TOKEN_LIKE = re.compile(r"(?=[\w+=~.-]*[0-9])[\w+=~.-]{24,}")
_SECRET_VARIABLE = re.compile("SECRET|PASSWORD|SESSION_TOKEN")


def _azure() -> Signer:
    from azure.identity import DefaultAzureCredential, get_bearer_token_provider

    logging.getLogger("azure").addHandler(logging.NullHandler())  # Or it logs each error to stderr.
    token = get_bearer_token_provider(DefaultAzureCredential(), "https://ai.azure.com/.default")
    return lambda url, headers, body: {"authorization": f"Bearer {token()}"}


def _bedrock() -> Signer:
    from botocore.auth import SigV4Auth
    from botocore.awsrequest import AWSRequest
    from botocore.session import Session

    session = Session()
    credentials = session.get_credentials()
    if credentials is None:
        raise LookupError("no credentials were found")
    usual_region = os.environ.get("AWS_REGION") or session.get_config_variable("region")

    def sign(url: str, headers: Headers, body: bytes | None) -> Headers:
        host = urlsplit(url).hostname or ""
        named = re.search(r"\bbedrock-[a-z-]+\.([a-z]+(?:-[a-z]+)+-[0-9]+)\.", host)
        if not (region := named[1] if named else usual_region):
            raise LookupError("the address names no region, and AWS_REGION is not set")
        service = "bedrock" if "bedrock-runtime" in host else "bedrock-mantle"
        request = AWSRequest("GET" if body is None else "POST", url, headers, body)
        SigV4Auth(credentials.get_frozen_credentials(), service, region).add_auth(request)
        return {name.lower(): value for name, value in request.headers.items()}

    return sign


def _vertex() -> Signer:
    import google.auth
    from google.auth.transport.requests import Request

    credentials: Any = google.auth.default(["https://www.googleapis.com/auth/cloud-platform"])[0]

    def sign(url: str, headers: Headers, body: bytes | None) -> Headers:
        if not credentials.valid:
            credentials.refresh(Request())
        added: Headers = {}
        credentials.apply(added)
        return added

    return sign


class Cloud(NamedTuple):
    """Its name is also that of the extra that holds its library."""

    title: str
    find_signer: Callable[[], Signer]
    wire: WireName
    domains: tuple[str, ...]
    variables: tuple[str, ...]
    """Those that choose who signs in. The library reads them from the environment alone."""
    command: str


CLOUDS: dict[CloudName, Cloud] = {
    "azure": Cloud(
        "Azure",
        _azure,
        "openai",
        (".azure.com", ".azure-api.net"),
        ("AZURE_CLIENT_ID", "AZURE_CLIENT_SECRET", "AZURE_TENANT_ID", "AZURE_TOKEN_CREDENTIALS"),
        "az login",
    ),
    "bedrock": Cloud(
        "Amazon Bedrock",
        _bedrock,
        "openai",
        (".api.aws", ".amazonaws.com"),
        ("AWS_PROFILE", "AWS_ACCESS_KEY_ID", "AWS_REGION"),
        "aws sso login",
    ),
    "vertex": Cloud(
        "Google Vertex",
        _vertex,
        "vertex",
        (".googleapis.com",),
        ("GOOGLE_APPLICATION_CREDENTIALS",),
        "gcloud auth application-default login",
    ),
}


class SignIn:
    """This process's sign-in to one cloud. The library keeps the token, and renews it."""

    def __init__(self, cloud: Cloud) -> None:
        self.cloud = cloud
        self._signer: Signer | None = None
        self._lock = threading.Lock()

    async def sign(
        self, url: str, headers: Headers, body: bytes | None, timeout: float
    ) -> Headers | Fault:
        """Return a request's headers with those that let it in."""
        signing = asyncio.to_thread(self._sign, url, headers, body)
        try:
            return await asyncio.wait_for(signing, timeout)
        except TimeoutError:
            return Fault("timeout", f"the sign-in to {self.cloud.title} took over {timeout:g} s")
        except Exception as error:  # Each library has errors of its own, and lets others through.
            self.forget()
            return Fault("bad_key", f"cannot sign in to {self.cloud.title}: {_fit(error)}")

    def forget(self) -> None:
        """Look for credentials afresh next time, since the user may sign in again meanwhile."""
        self._signer = None

    def _sign(self, url: str, headers: Headers, body: bytes | None) -> Headers:
        with self._lock:
            self._signer = signer = self._signer or self.cloud.find_signer()
            added = signer(url, headers, body)
        if not all(value.isprintable() for value in added.values()):
            raise ValueError("a credential holds a line break or the like")
        return headers | added


def secrets_in(signed: Headers) -> list[str]:
    """Return the tokens in a signed request, which an error may repeat."""
    scheme, _, token = signed["authorization"].partition(" ")
    secret = token if scheme == "Bearer" else signed.get("x-amz-security-token")
    return [secret] if secret else []


SIGN_INS = {name: SignIn(cloud) for name, cloud in CLOUDS.items()}


def _fit(error: Exception) -> str:
    """Make a library's message fit to record. We never see the secrets that it may repeat."""
    secrets = [value for name, value in os.environ.items() if _SECRET_VARIABLE.search(name)]
    said = Scrubber(*secrets).reply(str(error)[:MAX_TEXT]).replace(f"{Path.home()}{os.sep}", "~/")
    return _TOKEN_LIKE.sub(MASK, said) or type(error).__name__
