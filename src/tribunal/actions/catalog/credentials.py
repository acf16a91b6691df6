"""Tokens, and links that open one record."""

from typing import Annotated

from msgspec import Meta, field

from tribunal.actions import access
from tribunal.actions.access import ROLES, Caller, Role
from tribunal.actions.bundles import RELATED
from tribunal.actions.catalog.action import (
    HOLDERS,
    OPERATORS,
    PEOPLE,
    Name,
    Reply,
    Request,
    action,
    among,
    respelt,
)
from tribunal.actions.catalog.lookup import AboutRun, visible_run
from tribunal.actions.catalog.paging import Cursor, PageSize, number_in, page_of
from tribunal.actions.court import Court
from tribunal.errors import NotFound
from tribunal.intake.names import shown
from tribunal.store import tokens
from tribunal.store.tokens import Token

LINK_HOURS, MAX_LINK_HOURS = 24 * 7, 24 * 90


class Holder(Reply, frozen=True):
    name: str
    role: Annotated[str, among(*ROLES, "link", "participant")]
    title: str
    run_id: str | None
    paper_id: str | None


class IssueToken(Request, frozen=True):
    name: Annotated[Name, Meta(description="It goes on every record that the holder makes.")]
    role: Role
    title: Annotated[str, Meta(max_length=200, description="The capacity that they sign in.")] = ""
    hours: Annotated[int, Meta(ge=1, le=24 * 3660)] | None = None


class IssueLink(AboutRun, frozen=True):
    name: Annotated[Name, Meta(description="Whom it is for.")] = "an auditor"
    hours: Annotated[int, Meta(ge=1, le=MAX_LINK_HOURS)] = LINK_HOURS


class Credential(Reply, frozen=True):
    """A token or a link, without its secret."""

    id: str = field(name="tokenId")
    name: str
    role: Annotated[str, among(*ROLES, "link")]
    title: str
    run_id: str | None
    issued_by: str
    issued_at: int
    expires_at: int | None
    revoked_at: int | None
    valid: bool


class NewCredential(Credential, frozen=True):
    """A token or a link, with its secret. That is shown once, and only its digest is stored."""

    token: str
    path: Annotated[str, Meta(description="On the server, it signs in or opens the record.")]


class ListTokens(Request, frozen=True):
    after: Cursor | None = None
    limit: PageSize = 50


class Credentials(Reply, frozen=True):
    tokens: list[Credential]
    next: str | None


class Revoke(Request, frozen=True):
    token_id: Name


@action("GET /api/whoami", HOLDERS)
def whoami(court: Court, caller: Caller, request: Request) -> Holder:
    """Say whose credential this is."""
    paper = caller.grant.paper if caller.grant else None
    return Holder(caller.name, caller.role, caller.title, caller.run, paper)


@action("POST /api/tokens", OPERATORS)
def issue_token(court: Court, caller: Caller, request: IssueToken) -> NewCredential:
    """Issue a named token with a role."""
    secret, token = access.issue(
        court, caller.name, request.name, request.role, title=request.title, hours=request.hours
    )
    return respelt(
        NewCredential, _credential(court, token), token=secret, path=access.sign_in_path(secret)
    )


@action("POST /api/runs/{runId}/link", PEOPLE)
def issue_link(court: Court, caller: Caller, request: IssueLink) -> NewCredential:
    """Issue a read-only link that opens this one record, and expires.

    A sign-off is part of its hearing's record, so a link to one opens that hearing.
    """
    run = visible_run(court, caller, request.run_id)
    record = run.parent if run.procedure in RELATED else run.id
    secret, token = access.issue(
        court, caller.name, request.name, "link", hours=request.hours, run=record
    )
    return respelt(NewCredential, _credential(court, token), token=secret, path=f"/r/{secret}")


@action("GET /api/tokens", OPERATORS)
def list_tokens(court: Court, caller: Caller, request: ListTokens) -> Credentials:
    """List tokens and links, newest first, without their secrets."""
    start = number_in(request.after)
    found = tokens.list_tokens(court.database, limit=request.limit + 1, offset=start)
    listed, more = page_of(found, request.limit, lambda _: start + request.limit)
    return Credentials([_credential(court, token) for token in listed], more)


@action("POST /api/tokens/{tokenId}/revoke", OPERATORS)
def revoke_token(court: Court, caller: Caller, request: Revoke) -> Credential:
    """End a token or a link, and every session that it opened."""
    token = tokens.revoke_token(court.database, request.token_id, court.world.now_ms())
    if token is None:
        raise NotFound(f"There is no token {shown(request.token_id)}. Give the id from the list.")
    return _credential(court, token)


def _credential(court: Court, token: Token) -> Credential:
    return Credential(*token, access.lapse_of(token, court.world.now_ms()) is None)
