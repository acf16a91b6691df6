"""The store of the first release. Stores were made by this file, so it must never change."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, LargeBinary, Text

revision = "1"
down_revision = None

# Rows in all, then rows for each value of an index's first column, first two, and so on.
_PROPORTIONS = {
    "ix_runs_procedure": "1000000 100000 1",
    "ix_runs_subject": "1000000 50000 1",
    "ix_runs_outcome": "1000000 20000 1",
    "ix_runs_owner": "1000000 10000 1",
    "ix_runs_status": "1000000 5000 1",
    "ix_runs_waiting": "1000000 100 1",
    "ix_runs_parent": "1000000 2",
    "ix_runs_case": "1000000 2 1",
    "sqlite_autoindex_runs_1": "1000000 1",
}


def upgrade() -> None:
    schema = sa.MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "ux_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
        }
    )

    def table(name: str, *parts: Any) -> sa.Table:
        return sa.Table(name, schema, *parts)

    serial = BigInteger().with_variant(Integer(), "sqlite")
    signed = sa.text("procedure = 'signoff' AND outcome IS NOT NULL")
    appealed = sa.text(
        "procedure = 'decide' AND parent IS NOT NULL AND status NOT IN ('cancelled', 'erased')"
    )
    single = sa.text("kind != 'batch'")
    table(
        "runs",
        Column("number", serial, primary_key=True),
        Column("id", Text, nullable=False, unique=True),
        Column("procedure", Text, nullable=False),
        Column("subject", Text, nullable=False),
        Column("case_id", Text, nullable=False),
        Column("parent", Text, ForeignKey("runs.id"), index=True),
        Column("panel", Text, nullable=False),
        Column("status", Text, nullable=False),
        Column("outcome", Text),
        Column("head", Text, nullable=False),
        Column("length", Integer, nullable=False),
        Column("opened_ms", BigInteger, nullable=False),
        Column("updated_ms", BigInteger, nullable=False),
        Column("owner", Text),
        Column("waiting", Boolean, nullable=False),
        *(
            Index(f"ix_runs_{column}", column, "number")
            for column in ("procedure", "subject", "outcome", "status", "owner")
        ),
        Index(
            "ix_runs_waiting",
            "waiting",
            "number",
            sqlite_where=sa.text("waiting = 1"),
            postgresql_where=sa.text("waiting"),
        ),
        Index(
            "ux_runs_appeal",
            "parent",
            unique=True,
            sqlite_where=appealed,
            postgresql_where=appealed,
        ),
        Index("ix_runs_case", "case_id", "subject"),
        Index(
            "ux_runs_signoff", "parent", unique=True, sqlite_where=signed, postgresql_where=signed
        ),
    )
    table(
        "events",
        Column("run_number", BigInteger, ForeignKey("runs.number"), primary_key=True),
        Column("seq", Integer, primary_key=True),
        Column("line", LargeBinary, nullable=False),
    )
    table(
        "openings",
        Column("run_number", BigInteger, ForeignKey("runs.number"), primary_key=True),
        Column("seal", Text, primary_key=True),
        Column("opening", LargeBinary, nullable=False),
    )
    table(
        "log_entries",
        Column("position", serial, primary_key=True, autoincrement=False),
        Column("topic", Text, nullable=False),
        Column("entry", LargeBinary, nullable=False),
        Column("hashes", LargeBinary, nullable=False),
        Index("ix_log_entries_topic", "topic", "position"),
    )
    edge = table(
        "log_edge",
        Column("size", BigInteger, primary_key=True, autoincrement=False),
        Column("hashes", LargeBinary, nullable=False),
        Column("secret", LargeBinary, nullable=False),
    )
    table(
        "checkpoints",
        Column("number", serial, primary_key=True),
        Column("note", Text, nullable=False),
    )
    table(
        "anchors",
        Column("origin", Text, primary_key=True),
        Column("source", Text, primary_key=True),
        Column("size", BigInteger, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("checkpoint", Text, nullable=False),
        Column("evidence", Text, nullable=False),
    )
    table(
        "erasures",
        Column("run", Text, primary_key=True),
        Column("opening", LargeBinary, nullable=False),
        Column("scrubbed", Boolean, nullable=False),
    )
    table(
        "papers",
        Column("id", Text, ForeignKey("runs.id"), primary_key=True),
        Column("owner", Text, nullable=False, index=True),
        Column("question", Text, nullable=False),
        Column("mode", Text, nullable=False),
        Column("status", Text, nullable=False),
        Column("version", Integer, nullable=False),
        Column("panel", Text, nullable=False),
        Column("publication", Text),
        Column("updated_ms", BigInteger, nullable=False),
    )
    table(
        "paper_people",
        Column("paper", Text, ForeignKey("papers.id"), primary_key=True),
        Column("name", Text, primary_key=True),
        Column("role", Text, nullable=False),
    )
    table(
        "paper_votes",
        Column("paper", Text, ForeignKey("papers.id"), primary_key=True),
        Column("version", Integer, primary_key=True),
        Column("lens", Text, primary_key=True),
        Column("reviewer", Text, nullable=False),
        Index("ux_paper_votes_reviewer", "paper", "version", "reviewer", unique=True),
    )
    table(
        "paper_credentials",
        Column("digest", Text, primary_key=True),
        Column("paper", Text, ForeignKey("papers.id"), nullable=False),
        Column("name", Text, nullable=False),
        Column("role", Text, nullable=False),
        Column("lens", Text),
        Column("spelt", Text, nullable=False),
        Index("ux_paper_credentials_name", "paper", "name", unique=True),
    )
    table(
        "tokens",
        Column("digest", Text, primary_key=True),
        Column("id", Text, nullable=False, unique=True),
        Column("name", Text, nullable=False),
        Column("role", Text, nullable=False),
        Column("title", Text, nullable=False),
        Column("run", Text, ForeignKey("runs.id"), index=True),
        Column("issued_by", Text, nullable=False),
        Column("issued_ms", BigInteger, nullable=False),
        Column("expires_ms", BigInteger),
        Column("revoked_ms", BigInteger),
    )
    table(
        "sessions",
        Column("digest", Text, primary_key=True),
        Column("token_digest", Text, nullable=False),
        Column("expires_ms", BigInteger, nullable=False, index=True),
    )
    table(
        "filing_keys",
        Column("digest", Text, primary_key=True),
        Column("request", Text, nullable=False),
        Column("run", Text, nullable=False),
        Column("made_ms", BigInteger, nullable=False, index=True),
    )
    table(
        "errands",
        Column("number", serial, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("subject", Text, nullable=False, index=True),
        Column("detail", Text, nullable=False),
        Column("attempts", Integer, nullable=False),
        Column("holder", Text, index=True),
        Column("due_ms", BigInteger, nullable=False),
        Index("ix_errands_single", "number", sqlite_where=single, postgresql_where=single),
    )
    table(
        "batches",
        Column("number", serial, primary_key=True),
        Column("id", Text, nullable=False, unique=True),
        Column("name", Text, nullable=False),
        Column("owner", Text, index=True),
        Column("setup", LargeBinary, nullable=False),
        Column("size", Integer, nullable=False),
        Column("entered", Integer, nullable=False),
        Column("queued", Boolean, nullable=False),
        Column("opened_ms", BigInteger, nullable=False),
        Column("attended_ms", BigInteger, nullable=False),
        Column("fault", Text, nullable=False),
    )
    table(
        "batch_uploads",
        Column("batch", Text, ForeignKey("batches.id"), primary_key=True),
        Column("data", LargeBinary, nullable=False),
    )
    table(
        "batch_rows",
        Column("batch", Text, ForeignKey("batches.id"), primary_key=True),
        Column("position", Integer, primary_key=True),
        Column("run", Text),
        Column("kind", Text, nullable=False),
    )
    table(
        "batch_notes",
        Column("batch", Text, ForeignKey("batches.id"), primary_key=True),
        Column("position", Integer, primary_key=True),
        Column("run", Text, ForeignKey("runs.id"), index=True),
        Column("case_digest", Text, nullable=False, index=True),
        Column("case_id", Text, nullable=False),
        Column("error", Text, nullable=False),
        Column("reference", Text),
    )
    table(
        "batch_claims",
        Column("run", Text, ForeignKey("runs.id"), primary_key=True),
        Column("row_key", Text, unique=True),
        Column("driver", Text),
        Column("facts", LargeBinary, nullable=False),
        Column("gist", LargeBinary),
    )
    table(
        "batch_cases",
        Column("case_digest", Text, primary_key=True),
        Column("run", Text, primary_key=True),
    )
    table(
        "provider_places",
        Column("provider", Text, primary_key=True),
        Column("holder", Text, primary_key=True),
        Column("held", BigInteger, nullable=False),
        Column("wanted", BigInteger, nullable=False),
        Column("ready", BigInteger, nullable=False),
        Column("served_ms", BigInteger, nullable=False),
        Column("until_ms", BigInteger, nullable=False),
    )
    table(
        "provider_starts",
        Column("number", serial, primary_key=True),
        Column("provider", Text, nullable=False),
        Column("at_ms", BigInteger, nullable=False),
        Column("calls", BigInteger, nullable=False),
        Index("ix_provider_starts_provider", "provider", "at_ms"),
    )
    table(
        "webhook_cursors",
        Column("endpoint", Text, primary_key=True),
        Column("position", BigInteger, nullable=False),
        Column("quiet_ms", BigInteger, nullable=False),
    )
    table(
        "webhook_deliveries",
        Column("number", serial, primary_key=True),
        Column("id", Text, nullable=False, unique=True),
        Column("endpoint", Text, nullable=False),
        Column("run", Text, ForeignKey("runs.id"), nullable=False, index=True),
        Column("type", Text, nullable=False),
        Column("body", Text, nullable=False),
        Column("state", Text, nullable=False),
        Column("attempts", Integer, nullable=False),
        Column("due_ms", BigInteger, nullable=False),
        Column("answer", Text, nullable=False),
        Index("ix_webhook_deliveries_due", "endpoint", "state", "due_ms"),
    )
    table(
        "agent_tasks",
        Column("run", Text, ForeignKey("runs.id"), primary_key=True),
        Column("owner", Text, nullable=False),
        Column("context", Text, nullable=False),
        Index("ix_agent_tasks_owner", "owner", "context"),
    )
    schema.create_all(op.get_bind(), checkfirst=False)
    op.bulk_insert(edge, [{"size": 0, "hashes": b"", "secret": secrets.token_bytes(32)}])

    if op.get_bind().dialect.name == "sqlite":
        # SQLite gathers no statistics by itself, and without any it takes all indexes to be equal.
        op.execute("ANALYZE alembic_version")
        op.execute("DELETE FROM sqlite_stat1")
        for index, proportions in _PROPORTIONS.items():
            op.execute(f"INSERT INTO sqlite_stat1 VALUES ('runs', '{index}', '{proportions}')")
        op.execute("ANALYZE sqlite_master")
