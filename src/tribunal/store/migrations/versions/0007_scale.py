"""Listing runs at any size, and the provider limits that workers share."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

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
    op.add_column(
        "runs", sa.Column("waiting", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.execute("""
        UPDATE runs SET waiting = true WHERE status IN ('awaiting_signoff', 'referred')
        AND NOT EXISTS (
            SELECT 1 FROM runs AS later WHERE later.parent = runs.id
            AND later.procedure IN ('signoff', 'decide') AND later.outcome IS NOT NULL
        )
    """)
    op.create_index(
        "ix_runs_waiting",
        "runs",
        ["waiting", "number"],
        sqlite_where=sa.text("waiting = 1"),
        postgresql_where=sa.text("waiting"),
    )
    op.drop_index("ix_runs_status", "runs")
    for column in ("procedure", "subject", "outcome", "status"):
        op.create_index(f"ix_runs_{column}", "runs", [column, "number"])
    op.create_index("ix_log_edge_size", "log_edge", ["size"])
    single = sa.text("kind != 'batch'")
    op.create_index(
        "ix_errands_single", "errands", ["number"], sqlite_where=single, postgresql_where=single
    )
    if op.get_bind().dialect.name == "sqlite":
        # SQLite gathers no statistics by itself, and without any it takes all indexes to be equal.
        op.execute("ANALYZE alembic_version")
        op.execute("DELETE FROM sqlite_stat1")
        for index, proportions in _PROPORTIONS.items():
            op.execute(f"INSERT INTO sqlite_stat1 VALUES ('runs', '{index}', '{proportions}')")
        op.execute("ANALYZE sqlite_master")

    op.create_table(
        "provider_places",
        sa.Column("provider", sa.Text, primary_key=True),
        sa.Column("holder", sa.Text, primary_key=True),
        sa.Column("held", sa.BigInteger, nullable=False),
        sa.Column("wanted", sa.BigInteger, nullable=False),
        sa.Column("ready", sa.BigInteger, nullable=False),
        sa.Column("served_ms", sa.BigInteger, nullable=False),
        sa.Column("until_ms", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "provider_starts",
        sa.Column("provider", sa.Text, nullable=False),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
        sa.Column("calls", sa.BigInteger, nullable=False),
        sa.Index("ix_provider_starts", "provider", "at_ms"),
    )
