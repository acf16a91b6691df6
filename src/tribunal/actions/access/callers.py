"""Who is calling. A surface vouches for a `Caller`, which comes from a credential alone."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, get_args

from tribunal.ledger.canonical import digest

if TYPE_CHECKING:
    from tribunal.actions.papers.access import Grant, Identity

Role = Literal["operator", "reviewer", "auditor", "agent"]
CallerKind = Role | Literal["link", "concerned", "participant", "nobody"]
"""A link opens one record, the person concerned has one case, and a participant one paper."""

ROLES: tuple[Role, ...] = get_args(Role)


@dataclass(frozen=True)
class Caller:
    name: str
    role: CallerKind
    owner: str
    """The id of the holder, under which all that they file is kept. No namesake shares it."""
    title: str = ""
    person: bool = False
    """Whether the surface takes this for a person, and no program."""
    run: str | None = None
    grant: "Grant | None" = None
    digest: str | None = None
    """Of the credential, so that a long request can ask whether it still holds."""
    token_id: str | None = None
    """Of the credential, if that is a stored token or link."""
    local: bool = False
    """Whether it is the command or the Python API, which may abridge ids and name files."""

    @property
    def capacity(self) -> str:
        """What a sign-off calls them."""
        return self.title or self.role

    @property
    def sees_only(self) -> str | None:
        """The owner whose runs alone this caller may see, unless they may see everyone's."""
        return None if self.role in ("operator", "reviewer", "auditor") else self.owner

    @property
    def fingerprint(self) -> str:
        """Tells one signer from another. A page carries that of the person it was drawn for."""
        return digest(
            "\n".join((self.owner, self.name, self.role, self.title)).encode(errors="replace")
        )

    def identity(self, *, reading: bool = False) -> "Identity":
        """Return who this caller is to the lab."""
        from tribunal.actions.papers.access import Identity  # Slow to import.

        reader = reading and self.sees_only is None
        operator = self.role == "operator"
        return Identity(self.name, operator, self.grant, reader, self.owner)

    def overseer(self) -> "Identity":
        """A person may do for anyone's paper what its owner cannot, if that is an agent."""
        return replace(self.identity(), operator=self.role in ("operator", "reviewer"))


NOBODY = Caller("", "nobody", "")


OPERATOR = Caller("", "operator", "", local=True)
"""Whoever can open the store, and so needs no credential."""
