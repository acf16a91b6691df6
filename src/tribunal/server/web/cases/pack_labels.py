"""The installed packs, as pages speak of them."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from tribunal.actions.cases.packs import PackDetail
from tribunal.charts import Tone
from tribunal.decide.caseload.report import TONES
from tribunal.decide.pack import Pack


class PackLabels:
    """A run may name a pack or an outcome that is no longer installed."""

    def __init__(self, read: Callable[..., Any]) -> None:
        self._read = read

    @cached_property
    def details(self) -> dict[str, PackDetail]:
        return {it.id: self._read("get_pack", packId=it.id) for it in self._read("list_packs")}

    def title(self, pack_id: str) -> str:
        """A changed copy of a pack often keeps its title, so the id then tells them apart."""
        titles = {id: it.pack.title for id, it in self.details.items()}
        title = titles.pop(pack_id, pack_id)
        return f"{title} ({pack_id})" if title in titles.values() else title

    def tone(self, pack_id: str, outcome: str) -> Tone:
        return tone_of(self.details[pack_id].pack, outcome) if pack_id in self.details else "muted"

    def options(self) -> list[tuple[str, str]]:
        return [(id, self.title(id)) for id in self.details]

    def outcomes(self, pack_id: str = "") -> list[str]:
        """Return the outcomes of one pack, or of them all."""
        packs = (it.pack for id, it in self.details.items() if pack_id in ("", id))
        return sorted({outcome.id for pack in packs for outcome in pack.outcomes})


def tone_of(pack: Pack, outcome: str) -> Tone:
    return TONES[found.effect] if (found := pack.outcome(outcome)) else "muted"
