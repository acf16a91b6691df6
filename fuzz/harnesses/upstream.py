"""Ledgers in upstream's format, through to the recount."""

from functools import cache

import rfc8785

from fuzz.records import check_ledger, ledger_seeds
from tests.support.upstream import build


@cache
def originals():
    return [rfc8785.dumps(build(version=version)) for version in (1, 2)]


def seeds():
    return ledger_seeds(len(originals()))


def check(data):
    return check_ledger(originals(), data)
