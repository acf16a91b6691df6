"""Tokens, and links that open one record."""

from typing import Annotated

from msgspec import Meta

from tribunal.actions import access
from tribunal.actions.access import Caller, Role, Standing
from tribunal.actions.bundles import RELATED
from tribunal.actions.catalog.action import (
    HOLDERS,
    OPERATORS,
    PEOPLE,
    Name,
    Offset,
    PageSize,
    Reply,
    Request,
    action,
)
from tribunal.actions.catalog.lookup import AboutRun, visible_run
from tribunal.actions.court import Court
from tribunal.errors import NotFound
from tribunal.intake.names import shown
from tribunal.store import tokens
from tribunal.store.tokens import Token

LINK_HOURS, MAX_LINK_HOURS = 24 * 7, 24 * 90


class Holder(Reply, frozen=True):
    name: str
    role: Standing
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
    id: str
    name: str
    role: str
    title: str
    run_id: str | None
    issued_by: str
    issued_at: int
    expires_at: int | None
    revoked_at: int | None
    valid: bool


class NewCredential(Reply, frozen=True):
    token: str
    """Shown once. Only its digest is stored."""
    path: str
    """On the server's address, it signs the holder in, or opens the record."""
    credential: Credential


class ListTokens(Request, frozen=True):
    limit: PageSize = 200
    offset: Offset = 0


class Credentials(Reply, frozen=True):
    tokens: list[Credential]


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
    return NewCredential(secret, access.sign_in_path(secret), _credential(court, token))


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
    return NewCredential(secret, f"/r/{secret}", _credential(court, token))


@action("GET /api/tokens", OPERATORS)
def list_tokens(court: Court, caller: Caller, request: ListTokens) -> Credentials:
    """List tokens and links, newest first, without their secrets."""
    found = tokens.list_tokens(court.database, limit=request.limit, offset=request.offset)
    return Credentials([_credential(court, token) for token in found])


@action("POST /api/tokens/{tokenId}/revoke", OPERATORS)
def revoke_token(court: Court, caller: Caller, request: Revoke) -> Credential:
    """End a token or a link, and every session that it opened."""
    token = tokens.revoke_token(court.database, request.token_id, court.world.now_ms())
    if token is None:
        raise NotFound(f"There is no token {shown(request.token_id)}. Give the id from the list.")
    return _credential(court, token)


def _credential(court: Court, token: Token) -> Credential:
    return Credential(*token, access.lapse_of(token, court.world.now_ms()) is None)
