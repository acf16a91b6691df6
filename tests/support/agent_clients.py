"""Synchronous connections over MCP and A2A, made with the SDKs' own clients.

Each is a context manager that gives `call(action, arguments) -> (code or None, result)`. Results
have the HTTP API's shape: a file is `{name, mediaType, content}` in base64, and a filing `{runId}`.
"""

import base64
import os
import sys
import uuid
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path

import httpx
import httpx2
import mcp
from a2a.client import ClientConfig, create_client
from a2a.helpers.proto_helpers import new_data_part
from a2a.types import a2a_pb2 as a2a
from anyio.from_thread import start_blocking_portal
from google.protobuf.json_format import MessageToDict
from mcp.client.streamable_http import streamable_http_client

from tests.support.service import PATIENCE


def mcp_http(url, token=None, **options):
    """Without a good token the handshake is refused, and every call then gives that refusal."""
    watch = _Watch()

    @asynccontextmanager
    async def connect():
        async with httpx2.AsyncClient(**_http(token, watch)) as http:
            transport = streamable_http_client(f"{url}/mcp", http_client=http)
            async with mcp.Client(transport, **options) as client:
                yield client

    return _connected(Mcp, connect(), watch)


def mcp_stdio(home, token=None, **options):
    """Start `tribunal mcp`. `home` is TRIBUNAL_HOME."""
    environment = os.environ | {"TRIBUNAL_HOME": str(home), "TRIBUNAL_TOKEN": token or ""}
    command = str(Path(sys.executable).with_name("tribunal"))
    server = mcp.StdioServerParameters(command=command, args=["mcp"], env=environment)
    transport = mcp.stdio_client(server, errlog=sys.__stderr__)
    return _connected(Mcp, mcp.Client(transport, **options), _Watch())


def a2a_http(url, token=None, streaming=False):
    watch = _Watch()

    @asynccontextmanager
    async def connect():
        async with httpx.AsyncClient(**_http(token, watch)) as http:
            yield await create_client(url, ClientConfig(streaming=streaming, httpx_client=http))

    return _connected(A2a, connect(), watch)


class _Connection:
    def __init__(self, portal, client, watch):
        self.portal, self.client, self._watch = portal, client, watch

    def call(self, action, arguments=None):
        if self.client is not None:
            self._watch.refusal = None
            try:
                return self._call(action, arguments or {})
            except Exception:
                if not self._watch.refusal:
                    raise
        return self._watch.refusal["code"], self._watch.refusal

    def do(self, action, /, **arguments):
        """Return the result of a call that must succeed."""
        code, result = self.call(action, arguments)
        assert code is None, result
        return result

    def sdk(self, method, *arguments):
        """Call a method of the SDK's client."""
        return self.portal.call(partial(getattr(self.client, method), *arguments))


class Mcp(_Connection):
    def tools(self):
        return {tool.name: tool for tool in self.sdk("list_tools").tools}

    def _call(self, action, arguments):
        reply = self.sdk("call_tool", action, arguments)
        result = reply.structured_content
        if reply.is_error:
            return result["code"], result
        if result.keys() == {"name", "mediaType", "text"}:
            result["content"] = base64.b64encode(result.pop("text").encode()).decode()
        return None, result["items"] if result.keys() == {"items"} else result


class A2a(_Connection):
    def send(self, *parts, configuration=None, **fields):
        """Send one message, and return every response to it."""
        fields = {"message_id": str(uuid.uuid4()), "role": a2a.ROLE_USER} | fields
        message = a2a.Message(parts=parts, **fields)
        request = a2a.SendMessageRequest(message=message, configuration=configuration)
        return self.collect(self.client.send_message(request))

    def collect(self, responses):
        async def gather():
            return [it async for it in responses]

        return self.portal.call(gather)

    def _call(self, action, arguments):
        at_once = a2a.SendMessageConfiguration(return_immediately=True)
        reply = self.send(order(action, **arguments), configuration=at_once)[0]
        if reply.HasField("task"):
            return None, {"runId": reply.task.id}
        result = value_of(reply.message.parts[0])
        return result["code"] if "refused" in reply.message.metadata else None, result


def order(action, /, **arguments):
    return new_data_part({"action": action, "arguments": arguments})


def value_of(part):
    if part.HasField("raw"):
        content = base64.b64encode(part.raw).decode()
        return {"name": part.filename, "mediaType": part.media_type, "content": content}
    return _whole(MessageToDict(part.data))


def _whole(value):
    if isinstance(value, dict):
        return {key: _whole(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_whole(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


class _Watch:
    """Keeps what the gate said, since the SDKs' errors leave it out."""

    refusal = None

    async def note(self, response):
        if response.status_code in (401, 413, 429):
            await response.aread()
            self.refusal = response.json()


def _http(token, watch):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    hooks = {"response": [watch.note]}
    return {"headers": headers, "timeout": PATIENCE, "trust_env": False, "event_hooks": hooks}


@contextmanager
def _connected(kind, connecting, watch):
    with start_blocking_portal() as portal:
        connection = portal.wrap_async_context_manager(connecting)
        try:
            client = connection.__enter__()
        except Exception:
            if not watch.refusal:
                raise
            client = None
        try:
            yield kind(portal, client, watch)
        finally:
            if client is not None:
                connection.__exit__(None, None, None)  # A test's own failure is not the SDK's.
