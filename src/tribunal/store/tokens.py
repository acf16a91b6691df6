"""Tokens and browser sessions. Only the digests of their secrets are stored."""

from typing import NamedTuple

import sqlalchemy as sa

from tribunal.store.database import Database
from tribunal.store.tables import metadata

tokens = sa.Table(
    "tokens",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("id", sa.Text, nullable=False, unique=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("role", sa.Text, nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("run", sa.Text, sa.ForeignKey("runs.id"), index=True),
    sa.Column("issued_by", sa.Text, nullable=False),
    sa.Column("issued_ms", sa.BigInteger, nullable=False),
    sa.Column("expires_ms", sa.BigInteger),
    sa.Column("revoked_ms", sa.BigInteger),
)

sessions = sa.Table(
    "sessions",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("token_digest", sa.Text, nullable=False),  # Of whatever signed it in.
    sa.Column("expires_ms", sa.BigInteger, nullable=False, index=True),
)


class Token(NamedTuple):
    id: str
    name: str
    role: str
    title: str
    run: str | None
    """The one record that a link opens."""
    issued_by: str
    issued_ms: int
    expires_ms: int | None = None
    revoked_ms: int | None = None


_TOKENS = sa.select(*(tokens.c[name] for name in Token._fields))


def keep_token(database: Database, digest: str, token: Token) -> None:
    with database.writing() as connection:
        connection.execute(tokens.insert(), {"digest": digest, **token._asdict()})


def find_token(database: Database, digest: str) -> Token | None:
    with database.reading() as connection:
        row = connection.execute(_TOKENS.where(tokens.c.digest == digest)).first()
    return Token(*row) if row else None


def list_tokens(database: Database, *, limit: int | None = None, offset: int = 0) -> list[Token]:
    """Return tokens and links, newest first, whether or not they still work."""
    query = _TOKENS.order_by(tokens.c.issued_ms.desc(), tokens.c.id).limit(limit).offset(offset)
    with database.reading() as connection:
        return [Token(*row) for row in connection.execute(query)]


def revoke_token(database: Database, id: str, now_ms: int) -> Token | None:
    first = sa.func.coalesce(tokens.c.revoked_ms, now_ms)
    with database.writing() as connection:
        connection.execute(tokens.update().where(tokens.c.id == id).values(revoked_ms=first))
        row = connection.execute(_TOKENS.where(tokens.c.id == id)).first()
    return Token(*row) if row else None


def keep_session(database: Database, digest: str, token: str, now_ms: int, until_ms: int) -> None:
    with database.writing() as connection:
        connection.execute(sessions.delete().where(sessions.c.expires_ms <= now_ms))
        row = {"digest": digest, "token_digest": token, "expires_ms": until_ms}
        connection.execute(sessions.insert(), row)


def find_session(database: Database, digest: str, now_ms: int) -> str | None:
    """Return the digest of the token that opened a session, if the session has not ended."""
    live = (sessions.c.digest == digest) & (sessions.c.expires_ms > now_ms)
    with database.reading() as connection:
        token: str | None = connection.scalar(sa.select(sessions.c.token_digest).where(live))
    return token


def drop_session(database: Database, digest: str) -> None:
    with database.writing() as connection:
        connection.execute(sessions.delete().where(sessions.c.digest == digest))
