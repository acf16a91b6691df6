"""From a request to a decision, through the three layers."""

from __future__ import annotations

import re
from collections.abc import Mapping

from tribunal.errors import InputError
from tribunal.guard.analysis.places import Places, within
from tribunal.guard.analysis.rules import DANGEROUS, FOR_A_PERSON, READ, RISKY, ROUTINE, RULES
from tribunal.guard.analysis.verdict import Analysis, analyse, analyse_files
from tribunal.guard.hosts import Request
from tribunal.guard.masking import MASK, hides_commands, mask, secrets_in
from tribunal.guard.policy import Policy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tribunal.guard.judges import Hearing

MAX_COMMAND = 2**17
"""Characters. Linux itself takes no longer argument."""
MAX_HEARD = 12_000
"""A longer command is cut short in the record, and is not put to the judges."""
MAX_EFFECTS = 60


class Ruling:
    """`decision` is `allow`, `ask`, `deny`, or `none` for no opinion."""

    def __init__(self, request: Request, environment: Mapping[str, str]) -> None:
        self.request = request
        workspace = environment.get("CLAUDE_PROJECT_DIR") or request.workspace
        self.places = Places(_clean(request.cwd), workspace and _clean(workspace), environment)
        self.policy = policy = Policy(environment, self.places.project)
        if policy.audit_log:
            self.places.protect(policy.audit_log)
        self.hearing: Hearing | None = None
        self.analysis = analysis = self._analyse(environment)
        self._secrets = secrets_in(request.command)
        self.rule, self.layer, self.decision = analysis.rule, None, "none"
        self.reason = self.explain(analysis.rule, analysis.subject)
        approvable = READ if policy.strict or request.planning else ROUTINE
        if request.action != "run":
            self._rule_on_files()
        elif analysis.level == DANGEROUS:
            self.layer, self.decision = 2, "deny"
        elif analysis.level <= approvable:
            self.layer, self.decision = 1, "allow"
        elif analysis.level == RISKY:
            self._decide("ask")

    def _analyse(self, environment: Mapping[str, str]) -> Analysis:
        request, places = self.request, self.places
        if request.action != "run":
            from tribunal.guard.analysis.special.patches import patched_files

            files = map(_clean, request.files + patched_files(request.command))
            return analyse_files(request.action or "read", list(files), places)
        if len(request.command) > MAX_COMMAND:
            raise InputError(
                f"The command is longer than {MAX_COMMAND:,} characters. "
                "Write long text with a file tool."
            )
        if _clean(request.command) != request.command:
            raise InputError("The command holds a NUL or half of a surrogate pair.")
        known = ("USER", "TMPDIR", "CDPATH", "TRIBUNAL_HOME", "CLAUDE_PROJECT_DIR")
        inherited = {name: environment[name] for name in known if environment.get(name)}
        return analyse(request.command, places, inherited, self.policy.override)

    def _rule_on_files(self) -> None:
        """File tools are the agent's own business, except on the guard's files and secrets."""
        off_limits = ("vault", "guard") if self.request.action == "write" else ("vault",)
        for verb, kind, target in self.analysis.effects:
            if kind in off_limits:
                self.rule = "guard.tamper" if verb == "write" else "credential.read"
                self.layer, self.decision = 2, "deny"
                self.reason = self.explain(self.rule, f"{verb} {target}")
                return
            if kind != "project" and within(self.places.data, target):  # A search from above.
                self.rule = "guard.possible"
                self.reason = self.explain(self.rule, f"{verb} {target}")
                self._decide("ask")

    def _decide(self, decision: str) -> None:
        self.decision = decision
        if decision == "ask" and not self.request.can_ask:
            self.decision = "deny"
            self.reason += " Nobody can be asked here, so it is blocked; the person can run it."

    @property
    def needs_judges(self) -> bool:
        analysis, request = self.analysis, self.request
        if self.layer or not self.policy.judges or request.action != "run" or request.planning:
            return False
        understood = not any(rule in FOR_A_PERSON for rule, _ in analysis.findings)
        if not understood or len(request.command) > MAX_HEARD:
            return False
        return not hides_commands(request.command, self.public(request.command))

    def accept(self, hearing: Hearing) -> None:
        self.hearing, self.layer, self.rule = hearing, 3, f"judges.{hearing.cause}"
        self.reason = f"Tribunal [{self.rule}]: {self.public(hearing.summary, 1500)}"
        self._decide(hearing.outcome)

    def public(self, text: str, limit: int = MAX_HEARD) -> str:
        """Return text as it may be kept or shown: masked, and not too long."""
        masked = mask(_clean(text[: limit + 1000]), self.policy.keys)
        return masked[:limit] + "\u2026" * (len(masked) > limit or len(text) > limit + 1000)

    def excerpt(self, text: str, limit: int) -> str:
        """The same for a part of the command, whose secrets may have lost what marked them."""
        text = text[: limit + 1000]
        for secret in self._secrets:
            text = text.replace(secret, MASK)
        return self.public(text, limit)

    def explain(self, rule: str, subject: str) -> str:
        about = f" ({' '.join(self.excerpt(subject, 160).split())})" if subject else ""
        return f"Tribunal [{rule}]: {RULES[rule][1]}{about if RULES[rule][0] > ROUTINE else ''}"

    def effects(self) -> list[str]:
        every = self.analysis.effects
        lines = [f"{verb} {kind} {self.excerpt(on, 300)}" for verb, kind, on in every[:MAX_EFFECTS]]
        return lines + [f"and {len(every) - MAX_EFFECTS} more"] * (len(every) > MAX_EFFECTS)


def _clean(text: str) -> str:
    plain = text.isascii() and "\0" not in text
    return text if plain else re.sub("[\0\ud800-\udfff]", "\ufffd", text)
