"""What the signed log holds. A leaf is the canonical JSON of one entry, and `v` is its version.

Entries hold random ids and digests only, so the log can be published and never needs erasing.

    case = HMAC-SHA-256(the log's secret, canonical JSON of [subject, case id])

Two runs of one case share that digest, and nobody without the secret can try names against it.
"""

import hmac
from typing import Literal

import msgspec

from tribunal.ledger.canonical import encode
from tribunal.ledger.event import Count, Digest


class _Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind"):
    v: Literal[1]


class Opened(_Entry, frozen=True, tag="opened"):
    """A run began with the event whose hash is `first`."""

    run: str
    case: Digest
    procedure: str
    parent: str | None
    first: Digest


class Ended(_Entry, frozen=True, tag="ended"):
    """A run finished."""

    run: str
    case: Digest
    head: Digest


class Erased(_Entry, frozen=True, tag="erased"):
    """A run's content was removed. `seal` is the salted digest of who did it, when and why."""

    run: str
    seal: Digest


class GuardHead(_Entry, frozen=True, tag="guard", omit_defaults=True):
    """The guard's own chain had reached this head."""

    length: Count
    head: Digest
    place: Digest | None = None
    """Where machines share the log, the keyed digest of this guard's host and folder."""


class KeyAdopted(_Entry, frozen=True, tag="key"):
    """From here on, checkpoints are signed under this verifier key."""

    key: str


class StudyStep(_Entry, frozen=True, tag="study"):
    """A study took its next step, under the plan with this digest. Steps are numbered from 0.

    It had `length` results. `seal` is the digest of those if the step is `recorded`, and otherwise
    of a salted note of when and why.
    """

    study: str
    number: Count
    step: Literal["registered", "amended", "began", "recorded"]
    plan: Digest
    length: Count
    seal: Digest


LogEntry = Opened | Ended | Erased | GuardHead | KeyAdopted | StudyStep

_decoder: msgspec.json.Decoder[LogEntry] = msgspec.json.Decoder(LogEntry)
read_entry = _decoder.decode


def case_digest(secret: bytes, subject: str, case_id: str) -> str:
    return hmac.digest(secret, encode([subject, case_id]), "sha256").hex()
