"""Making text mean in PostgreSQL what it means in SQLite: it sorts by code point, and may hold NUL.

PostgreSQL cannot store U+0000, so that is written as U+0001 U+0001, and U+0001 itself as U+0001
U+0002. Order and prefixes survive this, and every other text is stored as it is.
"""

from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg.abc import Buffer
from psycopg.adapt import Dumper, Loader
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.postgresql.base import PGDDLCompiler
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg

DRIVER = "postgresql+tribunal"


class _Columns(PGDDLCompiler):
    def get_column_specification(self, column: sa.Column[Any], **options: Any) -> str:
        written: str = super().get_column_specification(column, **options)  # type: ignore[no-untyped-call]
        return f'{written} COLLATE "C"' if isinstance(column.type, sa.Text) else written


class Dialect(PGDialect_psycopg):
    supports_statement_cache = True
    ddl_compiler = _Columns
    # Many rows go in one statement. The driver would use a pipeline, and no timeout frees the locks
    # of a process that is frozen in the middle of one.
    use_insertmanyvalues_wo_returning = True


registry.register("postgresql.tribunal", __name__, "Dialect")


class _WriteText(Dumper):
    def dump(self, obj: str) -> bytes:
        return obj.encode().replace(b"\1", b"\1\2").replace(b"\0", b"\1\1")


class _ReadText(Loader):
    def load(self, data: Buffer) -> str:
        text = str(data, "utf-8")
        if "\1" not in text:
            return text
        return "\0".join(part.replace("\1\2", "\1") for part in text.split("\1\1"))


def adapt_text(connection: psycopg.Connection[Any]) -> None:
    connection.adapters.register_dumper(str, _WriteText)
    for name in ("text", "varchar"):
        connection.adapters.register_loader(name, _ReadText)
