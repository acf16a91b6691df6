"""From a user's choice and settings to who sits where. Nothing here makes a call."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any, NamedTuple

from msgspec.structs import replace

from tribunal.advice import option, worded
from tribunal.errors import InputError
from tribunal.extras import require_extra
from tribunal.intake.names import listed, shown, suggest
from tribunal.panel.agents import AGENTS, find_agent
from tribunal.panel.choice import RULES, PanelChoice, check_base_url, named_at
from tribunal.panel.clouds import CLOUDS
from tribunal.panel.config import OPENROUTER_MODELS, VENDORS, Lineup, Provider, Tuning
from tribunal.panel.http import Endpoint
from tribunal.panel.programs import Launcher
from tribunal.panel.scrub import MAX_NAME
from tribunal.panel.wires.wire import present
from tribunal.settings import Settings

LOCAL_KEY = "TRIBUNAL_LOCAL_API_KEY"
LOCAL_TIMEOUT = 600
"""Seconds. A small server queues the calls of a round, and reads each prompt slowly."""


class Nominee(NamedTuple):
    """A model that was named for a seat."""

    provider: str
    model: str
    """Empty where the program or the local server is to choose."""
    named_in: str


class Roster:
    """The panels and providers that a user's settings describe."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._panels = settings.tables("panels", Lineup)
        self._tables = settings.tables("providers", Provider)
        self._models = settings.tables("models", Tuning)
        self.providers = list(dict.fromkeys(["local", *VENDORS, *AGENTS, *self._tables]))
        for name in self._models:
            self._nominee(name, settings.place("models", name))
        for name in self._panels.keys() & RULES:
            raise InputError(f"{settings.place('panels', name)}: that name is taken. Rename it.")

    def panel_names(self) -> list[str]:
        """Return the panels of models. A provider with `--model` is one too."""
        return list(dict.fromkeys(["local", "openrouter", "cli", *self._panels]))

    def assign(self, choice: PanelChoice, seat_ids: Sequence[str]) -> dict[str, Nominee]:
        """Give each seat its own model, or else the next of the panel's list."""
        named, rest = self._lineup(choice)
        unnamed = [seat for seat in seat_ids if seat not in named]
        if unnamed and not rest:
            raise InputError(
                f"{self._settings.place('panels', choice.name)} has no model for "
                f'{", ".join(unnamed)}. Name each under seats, or add models = ["PROVIDER/MODEL"].'
            )
        turns = cycle(rest)
        return {seat: named[seat] if seat in named else next(turns) for seat in seat_ids}

    def strangers(self, choice: PanelChoice, seat_ids: Sequence[str]) -> list[str]:
        """Return the seats that a panel names and that are not among these."""
        return [seat for seat in self._lineup(choice)[0] if seat not in seat_ids]

    def tuning(self, nominee: Nominee, choice: PanelChoice) -> Tuning:
        tuning = self._models.get(f"{nominee.provider}/{nominee.model}", Tuning())
        return replace(tuning, **present(max_output_tokens=choice.max_output_tokens))

    def is_program(self, name: str) -> bool:
        """A provider with an address is the user's own, even under a program's name."""
        return name in AGENTS and self._tables.get(name, Provider()).base_url is None

    def launcher(self, name: str, choice: PanelChoice) -> Launcher:
        table = self._tables.get(name, Provider())
        if table.wire or table.key_env or table.sign_in or table.headers or table.headers_env:
            place = self._settings.place("providers", name)
            raise InputError(
                f"{place} is a program, with no key or headers, unless it has a base_url."
            )
        return Launcher(name=name, environment=self._settings.environment, **_limits(table, choice))

    def endpoint(self, name: str, choice: PanelChoice) -> Endpoint:
        """Return a provider's address, with the one key that the user paired with it."""
        settings, vendor = self._settings, VENDORS.get(name)
        table = self._tables.get(name, Provider())
        if table.base_url is not None:
            check_base_url(table.base_url, f"{settings.place('providers', name)}.base_url")
        prefix = vendor.prefix if vendor else "TRIBUNAL" if name == "local" else None
        moved = prefix and settings.variable(f"{prefix}_BASE_URL")
        if moved:
            check_base_url(moved, f"{prefix}_BASE_URL")
        url = choice.base_url if name == "local" else None
        url = url or moved or table.base_url or (vendor.base_url if vendor else None)
        if not url and name == "local":
            fix = worded("Set", command="Give --base-url, or set")
            raise InputError(f"The local panel needs a server. {fix} TRIBUNAL_BASE_URL.")
        if not url:
            raise InputError(f"{settings.place('providers', name)} needs a base_url.")

        key_env = table.key_env or (f"{vendor.prefix}_API_KEY" if vendor else None)
        if name == "local" and url != table.base_url:
            key_env = None  # The table's credentials belong to the table's address.
            table = replace(table, sign_in=None, headers={}, headers_env={})
        if name == "google" and not table.key_env and not settings.variable("GEMINI_API_KEY"):
            key_env = "GOOGLE_API_KEY" if settings.variable("GOOGLE_API_KEY") else key_env
        source = key_env or (LOCAL_KEY if name == "local" else None)
        wire = vendor.wire if vendor else "compatible"
        if table.sign_in:
            cloud = CLOUDS[table.sign_in]
            require_extra(table.sign_in, cloud.title)
            key_env, source, wire = None, None, wire if vendor else cloud.wire
        patience: dict[str, Any] = {"timeout": LOCAL_TIMEOUT} if name == "local" else {}
        return Endpoint(
            provider=name,
            wire=table.wire or wire,
            base_url=url,
            key=settings.variable(source) if source else None,
            sign_in=table.sign_in,
            headers=table.headers | self._secret_headers(name, table),
            secret_headers=tuple(table.headers_env),
            key_env=source or f"key_env in [providers.{name}]",
            needs_key=bool(key_env),
            **patience | _limits(table, choice),
        )

    def _secret_headers(self, provider: str, table: Provider) -> dict[str, str]:
        values = {}
        for name, variable in table.headers_env.items():
            if not (value := self._settings.variable(variable)):
                raise InputError(
                    f"Set {variable} in the environment or in .env: it holds the header {name} "
                    f"of {provider}."
                )
            values[name] = value
        return values

    def _lineup(self, choice: PanelChoice) -> tuple[dict[str, Nominee], list[Nominee]]:
        name, settings = choice.name, self._settings
        if choice.is_rules:
            raise InputError(
                f"The {name} panel seats no models, and this needs them. "
                f"Give {option('panel')} with one of: {', '.join(self.panel_names())}."
            )
        if name not in (*self.providers, *self.panel_names()):
            known = dict.fromkeys(["rules", *self.panel_names(), *self.providers])
            raise InputError(
                f"There is no panel called {shown(name)}.{suggest(name, known)} "
                f"The panels are {listed(known)}."
                + worded(command=" For a server of your own, give --base-url.")
            )
        if choice.model is not None:
            if name not in self.providers:
                raise InputError(f"The {name} panel names its own models. Drop {option('model')}.")
            return {}, self._listed(name, choice.model, "")
        if choice.lineup:
            return {}, [self._nominee(text, "the assignment") for text in choice.lineup]
        if name in self._panels:
            lineup, place = self._panels[name], settings.place("panels", name)
            seats = lineup.seats.items()
            return (
                {seat: self._nominee(text, f"{place}.seats.{seat}") for seat, text in seats},
                [self._nominee(text, f"{place}.models") for text in lineup.models],
            )
        if name == "cli":
            return {}, self._programs()
        if name == "openrouter":
            place = "[panels.openrouter]"
            return {}, [Nominee(name, model, place) for model in OPENROUTER_MODELS]
        if name == "local" and (models := settings.variable("TRIBUNAL_MODEL")):
            return {}, self._listed(name, models, "TRIBUNAL_MODEL")
        return {}, [self._nominee(name, "")]

    def _listed(self, provider: str, models: str, place: str) -> list[Nominee]:
        names = [model.strip() for model in models.split(",")]
        if not all(names):
            raise InputError(f"{named_at(place)}: the name of a model is empty.")
        return [self._nominee(f"{provider}/{model}", place) for model in names]

    def _programs(self) -> list[Nominee]:
        """Return the programs that can sit. If none can, return all, so that each can say why."""
        programs = list(filter(self.is_program, AGENTS))
        able = [name for name in programs if find_agent(name, self._settings.environment)]
        return [self._nominee(name, "[panels.cli]") for name in able or programs]

    def _nominee(self, text: str, place: str) -> Nominee:
        provider, _, model = (part.strip() for part in text.partition("/"))
        if provider not in self.providers:
            raise InputError(
                f'{named_at(place)}: write "PROVIDER/MODEL". '
                f"There is no provider called {shown(provider)}."
                f"{suggest(provider, self.providers)} The providers are {listed(self.providers)}."
            )
        if self.is_program(provider) and not model:
            place = f"TRIBUNAL_{provider.upper()}_MODEL"
            model = self._settings.variable(place) or ""
        if not model and provider != "local" and not self.is_program(provider):
            raise InputError(f"Name a model for {provider} in {named_at(place)}.")
        if len(model) > MAX_NAME or not model.isprintable() or model.startswith("-"):
            raise InputError(f"{named_at(place)}: that is not the name of a model.")
        # A failure's detail names this place and is recorded, so it keeps no path of the user's.
        file = str(self._settings.home / "tribunal.toml")
        return Nominee(provider, model, place.replace(file, "tribunal.toml in TRIBUNAL_HOME"))


def _limits(table: Provider, choice: PanelChoice) -> dict[str, Any]:
    return present(
        timeout=choice.timeout or table.timeout,
        retries=table.retries,
        max_concurrent=table.max_concurrent,
        requests_per_minute=table.requests_per_minute,
    )
