"""Notes, checkpoints, proofs and keys have one spelling, and only signed text verifies."""

from contextlib import suppress

from tribunal.ledger.checkpoint import Checkpoint, Extension
from tribunal.ledger.file import Malformed
from tribunal.ledger.merkle import Tree
from tribunal.ledger.note import BadSignature, Note, SignerKey, VerifierKey

KEY, OTHER = SignerKey("example.org/log", bytes(32)), SignerKey("example.org/log", b"\1" * 32)
TRUSTED = KEY.verifier
SIGNED = Checkpoint.sign(Tree(7, bytes(range(32))), KEY, OTHER)


def seeds():
    texts = SIGNED, Extension(3, [bytes(32)] * 2, SIGNED), TRUSTED, KEY.reveal()
    return [str(text).encode() for text in texts]


def check(data):
    text, accepted = data.decode(errors="surrogateescape"), False
    for kind in (Note, Checkpoint, Extension, VerifierKey, SignerKey):
        with suppress(Malformed, BadSignature):
            read = kind.parse(text)
            assert (read.reveal() if kind is SignerKey else str(read)) == text
            if kind is Note and read.signature_by(TRUSTED):
                assert read.text == SIGNED.note.text
            accepted = True
    return accepted
