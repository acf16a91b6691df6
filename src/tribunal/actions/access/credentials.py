"""Credentials: issuing them, and finding the caller who holds one."""

import hmac
import secrets
from typing import Literal, NamedTuple

from tribunal.actions.access.callers import ROLES, Caller, CallerKind, Role
from tribunal.actions.installation import Installation
from tribunal.actions.papers.access import Identity, holder_of, system_user, token_digest
from tribunal.errors import InputError, Unauthorized
from tribunal.ledger.quotes import folded
from tribunal.settings import TOKEN_VARIABLE
from tribunal.store import tokens
from tribunal.store.holders import holder_id, local_holder
from tribunal.store.tokens import Token

OPERATOR_VARIABLE = "TRIBUNAL_OPERATOR_TOKEN"
MIN_OPERATOR_TOKEN = 32
HOUR_MS = 3_600_000
SESSION_HOURS = 8

_STORED: tuple[CallerKind, ...] = (*ROLES, "concerned")
_ENDED = "Your session has ended. Sign in again."


class Issued(NamedTuple):
    secret: str
    """Shown once. Only its digest is stored."""
    token: Token


def identify(installation: Installation, secret: str) -> Caller:
    """Return the holder of a token, a link or a paper's credential, or raise `Unauthorized`."""
    return identify_digest(installation, token_digest(secret))


def identify_digest(installation: Installation, digest: str) -> Caller:
    operator = operator_token(installation)
    if operator and hmac.compare_digest(digest, token_digest(operator)):
        owner = local_holder(installation.database, "operator")
        return Caller("operator", "operator", owner, person=True, digest=digest)
    if token := tokens.find_token(installation.database, digest):
        if fault := lapse_of(token, installation.runtime.now_ms()):
            if token.subject:
                raise Unauthorized(_ENDED)
            what = "link" if token.run else "token"
            raise Unauthorized(f"That {what} has {fault}. Ask an operator for a new one.")
        role: CallerKind = next((it for it in _STORED if it == token.role), "link")
        owner, person = token.holder or holder_id("", token.id), role in ("operator", "reviewer")
        return Caller(
            token.name, role, owner, token.title, person, token.run, None, digest, token.id
        )
    if guest := holder_of(installation, digest):
        owner = holder_id("", digest)
        return Caller(guest.name, "participant", owner, grant=guest.grant, digest=digest)
    raise Unauthorized("That credential is not known here. Ask an operator for a token.")


def local_caller(
    installation: Installation, role: Role = "operator", *, person: bool = False
) -> Caller:
    """Return the holder of `TRIBUNAL_TOKEN`, or else this system's user, who holds the store."""
    if secret := installation.settings.variable(TOKEN_VARIABLE):
        return identify(installation, secret)
    user = system_user()
    return Caller(user, role, local_holder(installation.database, user), person=person)


def operator_token(installation: Installation) -> str | None:
    token = installation.settings.variable(OPERATOR_VARIABLE)
    if token and not (len(token) >= MIN_OPERATOR_TOKEN and token.isascii() and token.isprintable()):
        raise InputError(
            f"{OPERATOR_VARIABLE} must be at least {MIN_OPERATOR_TOKEN} characters of ASCII. "
            "`openssl rand -hex 32` makes one."
        )
    return token


def lapse_of(token: Token, now_ms: int) -> str | None:
    """Say why a token no longer works, if it does not."""
    if token.revoked_ms is not None:
        return "been revoked"
    return "expired" if token.expires_ms is not None and token.expires_ms <= now_ms else None


def issue(
    installation: Installation,
    by: str,
    name: str,
    role: Role | Literal["link", "concerned"],
    *,
    title: str = "",
    hours: int | None = None,
    run: str | None = None,
    issuer: str | None = None,
) -> Issued:
    """Make a token for a new holder, or a link, which ends no later than the token `issuer`."""
    name, id = Identity(name.strip()).name, new_id(installation)
    now, holder = installation.runtime.now_ms(), None if run else holder_id(name, id)
    expires = None if hours is None else now + hours * HOUR_MS
    token = Token(id, name, role, _title(title), run, by, now, expires, None, holder, issuer)
    secret = _new_secret(token)
    return Issued(secret, tokens.keep_token(installation.database, token_digest(secret), token))


def rotate(
    installation: Installation,
    by: str,
    old: Token,
    *,
    title: str | None,
    hours: int | None,
    overlap_hours: int,
) -> Issued:
    """Give a token's holder a new one. Unless told otherwise, it lasts as long as the old did."""
    if old.run:
        raise InputError(f"{old.id} is a link. Revoke it, and issue another.")
    if old.subject:
        raise InputError(
            f"{old.id} is a sign-in through the provider, and has no secret to rotate."
        )
    now = installation.runtime.now_ms()
    as_long = old.expires_ms and now + old.expires_ms - old.issued_ms
    token = old._replace(
        id=new_id(installation),
        title=old.title if title is None else _title(title),
        issued_by=by,
        issued_ms=now,
        expires_ms=as_long if hours is None else now + hours * HOUR_MS,
        revoked_ms=None,
    )
    secret, overlap = _new_secret(token), overlap_hours * HOUR_MS
    digest = token_digest(secret)
    return Issued(
        secret, tokens.replace_token(installation.database, old.id, digest, token, overlap)
    )


def namesake(installation: Installation, name: str, *, but: str | None = None) -> Token | None:
    """Return the newest token of that name, other than those of the subject `but`."""
    others = (it for it in tokens.list_tokens(installation.database) if not it.run)
    named = (it for it in others if folded(it.name) == folded(name))
    return next((it for it in named if but is None or it.subject != but), None)


def new_id(installation: Installation) -> str:
    return f"key_{installation.runtime.random_hex(6)}"


def _new_secret(token: Token) -> str:
    return f"{'link' if token.run else 'tribunal'}_{secrets.token_urlsafe(32)}"


def _title(title: str) -> str:
    if not title.isprintable():
        raise InputError("A title is one line of text.")
    return title.strip()


def has_operator(installation: Installation) -> bool:
    return bool(operator_token(installation)) or tokens.has_operator(
        installation.database, installation.runtime.now_ms()
    )


def first_token(installation: Installation) -> str | None:
    """Issue an operator's token, unless some operator has a way in."""
    return (
        None
        if has_operator(installation)
        else issue(installation, system_user(), "operator", "operator").secret
    )


def sign_in_path(secret: str) -> str:
    return f"/signin?token={secret}"


def open_session(installation: Installation, caller: Caller, hours: int) -> str:
    """Return the secret of a browser's session. It ends with the credential that opened it."""
    assert caller.digest
    secret, now = secrets.token_urlsafe(32), installation.runtime.now_ms()
    until = now + hours * HOUR_MS
    tokens.keep_session(installation.database, token_digest(secret), caller.digest, now, until)
    return secret


def identify_session(installation: Installation, secret: str) -> Caller:
    digest = tokens.find_session(
        installation.database, token_digest(secret), installation.runtime.now_ms()
    )
    if digest is None:
        raise Unauthorized(_ENDED)
    return identify_digest(installation, digest)


def close_session(installation: Installation, secret: str) -> None:
    tokens.drop_session(installation.database, token_digest(secret))
