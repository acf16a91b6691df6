"""Verifying records."""

from tribunal.actions.verify.one import ledger_in, verify, verify_bytes, verify_stored
from tribunal.actions.verify.report import Decided, Report, Substance

__all__ = ["Decided", "Report", "Substance", "ledger_in", "verify", "verify_bytes", "verify_stored"]
