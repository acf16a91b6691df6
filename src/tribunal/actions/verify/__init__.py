"""Verifying records."""

from tribunal.actions.verify.one import ledger_in, verify, verify_bytes, verify_stored
from tribunal.actions.verify.report import Report, Substance

__all__ = ["Report", "Substance", "ledger_in", "verify", "verify_bytes", "verify_stored"]
