"""Declaring an action: one thing that a user can do, with its request, its reply and its roles.

    @action("POST /api/runs/{runId}/sign", PEOPLE)
    def sign_off(installation: Installation, caller: Caller, request: Sign) -> RunSummary: ...

That makes a route, an MCP tool and an A2A skill. The command and the Python API call it as a
function, which checks the role too. Only they can pass a keyword argument after the request, so
that is the place for a path, a callback or an address. So is a second type of request, `A | B`.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import (
    Annotated,
    Any,
    Concatenate,
    Generic,
    ParamSpec,
    TypeVar,
    get_args,
    get_type_hints,
)

import msgspec
from msgspec import Meta

from tribunal.actions.access.callers import ROLES, Caller, CallerKind
from tribunal.actions.installation import Installation
from tribunal.advice import worded
from tribunal.errors import Forbidden, Unauthorized

P = ParamSpec("P")
R = TypeVar("R")
Q = TypeVar("Q", bound="Request")
S = TypeVar("S", bound=msgspec.Struct)
Roles = frozenset[CallerKind]

OPERATORS: Roles = frozenset({"operator"})
PEOPLE: Roles = OPERATORS | {"reviewer"}
"""Those whose word counts as a person's."""
FILERS: Roles = PEOPLE | {"agent"}
OVERSEERS: Roles = PEOPLE | {"auditor"}
MEMBERS: Roles = frozenset(ROLES)
PARTICIPANTS: Roles = frozenset({"participant"})
CONCERNED: Roles = frozenset({"concerned"})
READERS: Roles = MEMBERS | {"link"}
HOLDERS: Roles = READERS | CONCERNED | PARTICIPANTS
ANYONE: Roles = HOLDERS | {"nobody"}

KEY_FIELD = "idempotencyKey"
MAX_BODY = 2 * 2**20
MAX_UPLOAD_BODY = 48 * 2**20

Name = Annotated[str, Meta(min_length=1, max_length=200)]
Words = Annotated[str, Meta(min_length=1, max_length=5000)]
Ledger = Annotated[
    msgspec.Raw, Meta(extra_json_schema={"type": "array", "items": {"type": "object"}})
]
Actor = Annotated[str, Meta(description="Ignored: the name is the credential's.")]
Seq = Annotated[int, Meta(ge=0, le=2**31 - 1)]
AfterSeq = Annotated[int, Meta(ge=-1, le=2**31 - 1, description="Only the events after this one.")]


# It has no docstring, since that would be published as the description of a request with no fields.
class Request(msgspec.Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    def check(self, installation: Installation, caller: Caller) -> None:
        """Refuse what any action would refuse of such a request."""


class Reply(msgspec.Struct, frozen=True, rename="camel"):
    """Something that an action returns."""


def among(*values: str) -> Meta:
    """Publish the values of a reply's field that the store gives as plain text."""
    return Meta(extra_json_schema={"enum": sorted(values)})


def respelt(kind: type[S], shown: msgspec.Struct, /, **changes: object) -> S:
    """Return a struct of a lower layer as its subclass, which gives keys the service's names."""
    return kind(**msgspec.structs.asdict(shown) | changes)


class Upload(Request, frozen=True):
    """A file's content. Its name says only what kind of file it is."""

    name: Annotated[str, Meta(min_length=1, max_length=200, pattern=r"^[^/\\]*$")]
    content: bytes


class Download(Reply, frozen=True):
    """A file. HTTP sends it as itself, and the other surfaces as this object."""

    name: str
    media_type: str
    content: bytes


@dataclass(frozen=True)
class Declared(Generic[Q, P, R]):
    method: str
    path: str
    roles: Roles
    changes: bool
    """Whether it can alter the store, spend money or send something."""
    max_body: int
    slow: bool
    """Whether it may take seconds, as by waiting on a network or reading the whole store."""
    handler: Callable[Concatenate[Installation, Caller, Q, P], R]

    def __call__(
        self,
        installation: Installation,
        caller: Caller,
        request: Q,
        /,
        *_: P.args,
        **local: P.kwargs,
    ) -> R:
        self.permit(caller)
        request.check(installation, caller)
        return self.handler(installation, caller, request, *_, **local)

    @property
    def name(self) -> str:
        return self.handler.__name__

    @property
    def description(self) -> str:
        """Its first line is a summary."""
        return inspect.getdoc(self.handler) or ""

    @cached_property
    def request(self) -> type[Request]:
        """Of a union, only the first. The others hold what only a local caller can give."""
        hint = get_type_hints(self.handler)["request"]
        kind: type[Request] = (*get_args(hint), hint)[0]
        return kind

    @cached_property
    def result(self) -> Any:
        return get_type_hints(self.handler)["return"]

    @property
    def takes_key(self) -> bool:
        return KEY_FIELD in self.request.__struct_encode_fields__

    @property
    def holders(self) -> list[CallerKind]:
        """The kinds of credential that may use it, the strongest first."""
        every: tuple[CallerKind, ...] = (*ROLES, "link", "concerned", "participant")
        return [it for it in every if it in self.roles]

    def allows(self, caller: Caller) -> bool:
        return caller.role in self.roles

    def permit(self, caller: Caller) -> None:
        if self.allows(caller):
            return
        if caller.role == "nobody":
            raise Unauthorized("This needs a credential. Send it as `Authorization: Bearer TOKEN`.")
        needed = " or ".join(self.holders)
        what = worded("do this", command=f"use {self.name}", request=f"use {self.name}")
        raise Forbidden(f"The role {caller.role} may not {what}. It is for: {needed}.")


Action = Declared[Any, ..., Any]


def action(
    route: str,
    roles: Roles,
    *,
    changes: bool | None = None,
    upload: bool = False,
    slow: bool = False,
) -> Callable[[Callable[Concatenate[Installation, Caller, Q, P], R]], Declared[Q, P, R]]:
    """Declare `function(installation, caller, request)` an action. By default, a POST `changes`."""
    method, path = route.split()
    return lambda function: Declared(
        method,
        path,
        roles,
        changes=method != "GET" if changes is None else changes,
        max_body=MAX_UPLOAD_BODY if upload else MAX_BODY,
        slow=slow or upload or inspect.iscoroutinefunction(function),
        handler=function,
    )
