"""The arms of a decision study: who decides, and with which safeguards."""

from typing import Any, NamedTuple

from msgspec import to_builtins

from tribunal.decide.events import Flags
from tribunal.decide.pack import SEATS
from tribunal.decide.procedure import DECIDE
from tribunal.hearing.steps import Procedure
from tribunal.intake.names import listed, shown, suggest
from tribunal.intake.tree import Node
from tribunal.study.decisions.single import SEAT, SINGLE
from tribunal.study.models import Models
from tribunal.study.plan import Arm
from tribunal.study.protocol import Protocol

SAFEGUARDS = Flags.__struct_fields__

BUILT_IN: dict[str, tuple[Procedure, tuple[str, ...]]] = {
    "single": (SINGLE, ("clerk",)),
    "single_clerk": (SINGLE, ()),
    "vote": (DECIDE, ("debate_rounds",)),
    "panel": (DECIDE, ()),
    **{f"no_{name}": (DECIDE, (name,)) for name in SAFEGUARDS},
}
"""Each arm's procedure, and the safeguards that it goes without."""


class Setup(NamedTuple):
    procedure: Procedure
    flags: Flags
    seats: dict[str, str]
    models: Models

    def planned(self) -> Arm:
        return Arm(self.seats, {"procedure": self.procedure.name, "flags": to_builtins(self.flags)})


def read_arms(protocol: Protocol) -> dict[str, Setup]:
    setups = {name: _read_arm(name, said, protocol) for name, said in protocol.arms.items()}
    used = {setup.models for setup in setups.values()}
    if idle := [name for name, models in protocol.models.items() if models not in used]:
        raise protocol.fields["models"].error(
            f"no arm uses the line-up {listed(idle)}. Name it under an arm's `models`, or remove "
            "it. A model for each seat goes one level down, under a line-up's name."
        )
    return setups


def _read_arm(name: str, said: Node, protocol: Protocol) -> Setup:
    """Read a built-in arm, or one `like` it but for its `models` or what it goes `without`."""
    given = said.fields(optional=("like", "without", "models"))
    if "like" not in given and name not in BUILT_IN:
        raise said.error(
            f"there is no arm {shown(name)}.{suggest(name, BUILT_IN)} Use {listed(BUILT_IN)}, or "
            "say under `like` which of those your own is like."
        )
    procedure, off = BUILT_IN[given["like"].choice(BUILT_IN) if "like" in given else name]
    if "without" in given:
        options = ("clerk",) if procedure is SINGLE else SAFEGUARDS
        off += tuple(it.choice(options) for it in given["without"].items())
    values: dict[str, Any] = {it: 0 if it == "debate_rounds" else False for it in off}
    models = protocol.lineup(given.get("models"))
    models.require_seats_among(SEATS)
    seats = models.assign([SEAT] if procedure is SINGLE else SEATS)
    return Setup(procedure, Flags(**values), seats, models)
