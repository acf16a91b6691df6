"""Our ledgers, of every procedure that the store holds, through to the recount."""

from functools import cache

from fuzz.records import check_ledger, ledger_seeds, made
from tribunal.ledger.bundle import read_bundle
from tribunal.ledger.file import join


@cache
def originals():
    bundles = map(read_bundle, made().bundles)
    return [join(part.lines) for bundle in bundles for part in (bundle, *bundle.related)]


def seeds():
    return ledger_seeds(len(originals()))


def check(data):
    return check_ledger(originals(), data)
