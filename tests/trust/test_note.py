import json

import pytest

from tests.support.needs import shared
from tribunal.ledger.checkpoint import Checkpoint, Extension
from tribunal.ledger.file import Malformed
from tribunal.ledger.merkle import Tree
from tribunal.ledger.note import WITNESS, BadSignature, Note, SignerKey, VerifierKey

KEY = SignerKey("example.org/log", bytes(range(32)))
SIGNED = Checkpoint.sign(Tree(7, bytes(32)), KEY)
TEXT = str(SIGNED)


def test_the_published_vector():
    (vector,) = json.loads(shared("data/vectors/signed-note.json").read_text())["notes"]
    key, note = VerifierKey.parse(vector["verifier_key"]), Note.parse(vector["note"])
    assert (key.id.hex(), key.public.hex()) == (vector["key_id"], vector["public_key_hex"])
    assert note.signature_by(key).value.hex() == vector["signature_hex"]
    assert (str(key), str(note)) == (vector["verifier_key"], vector["note"])
    with pytest.raises(BadSignature):
        Note.parse(vector["note"].replace("This", "That")).signature_by(key)


def test_a_checkpoint_counts_only_under_its_own_key_and_name():
    assert Checkpoint.parse(TEXT).signer_among([KEY.verifier]) == KEY.verifier
    assert SIGNED.signer_among([SignerKey(KEY.name).verifier]) is None
    other = TEXT.replace(KEY.name, "example.org/other", 1).split("\n\n")[0] + "\n"
    borrowed = Checkpoint.parse(str(Note(other, (KEY.sign(other),))))
    assert borrowed.signer_among([KEY.verifier]) is None


def test_a_false_signature_sinks_a_note_that_also_has_a_true_one():
    note = Note.parse(f"{TEXT}{KEY.sign('Something else.')}\n")
    with pytest.raises(BadSignature):
        note.signature_by(KEY.verifier)


def test_no_character_of_a_checkpoint_can_change():
    for at, character in enumerate(TEXT):
        changed = TEXT[:at] + chr(ord(character) ^ 1) + TEXT[at + 1 :]
        try:
            signer = Checkpoint.parse(changed).signer_among([KEY.verifier])
        except (Malformed, BadSignature):
            signer = None
        assert signer is None, changed


@pytest.mark.parametrize(
    "text",
    [
        "",
        TEXT[:-1],
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n7\n", "\n07\n"),
        TEXT.replace("\n7\n", "\n-7\n"),
        TEXT.replace("A" * 43 + "=", "AAAA"),
        TEXT + f"{SIGNED.note.signatures[0]}\n" * 100,
        "\ud800" + TEXT,
    ],
    ids=range(8),
)
def test_a_malformed_checkpoint_is_refused(text):
    with pytest.raises(Malformed):
        Checkpoint.parse(text)


def test_keys_and_proofs_read_back_as_they_were_written():
    assert SignerKey.parse(KEY.reveal()) == KEY
    extension = Extension(3, [bytes(32)] * 2, SIGNED)
    assert Extension.parse(str(extension)) == extension
    with pytest.raises(Malformed, match="own id"):
        VerifierKey.parse(str(KEY.verifier).replace("example", "exemple"))
    with pytest.raises(Malformed, match="own id"):
        SignerKey.parse(KEY.reveal()[:-44] + "q" + KEY.reveal()[-43:])  # Its type.
    with pytest.raises(Malformed, match="a witness's"):
        VerifierKey.parse(str(KEY.verifier), WITNESS)


def test_a_private_key_is_never_shown():
    with pytest.raises(Malformed, match="private key") as refusal:
        VerifierKey.parse(KEY.reveal())
    assert KEY.reveal()[-40:] not in str(refusal.value)
    assert repr(KEY) == "SignerKey(name='example.org/log')"
