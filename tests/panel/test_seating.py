"""Who sits where, which key goes where, and what is found before a hearing starts."""

from decimal import Decimal

import pytest

from tests.panel.asking import AYE, KEY, configure, lineup, one_round, preflight, with_panel
from tests.support.model_server import ModelServer, Raw
from tribunal.errors import InputError
from tribunal.panel.config import VENDORS


@pytest.fixture
def vendors(monkeypatch):
    """Point every vendor at one server, which knows one model and one key."""
    with ModelServer(lambda _: AYE, models=["new"], key=KEY) as server:
        for vendor in VENDORS.values():
            monkeypatch.setenv(f"{vendor.prefix}_BASE_URL", server.url)
            monkeypatch.setenv(f"{vendor.prefix}_API_KEY", KEY)
        yield server


def test_named_seats_keep_their_model_and_the_rest_take_turns():
    configure("""
        [providers.ollama]
        base_url = "http://127.0.0.1:1"
        [panels.mixed]
        models = ["openai/a", "ollama/org/b:7b"]
        seats = { safety = "anthropic/c" }
    """)
    assert with_panel(lineup, "mixed", ["one", "safety", "two", "three"]) == {
        "one": "openai/a",
        "safety": "anthropic/c",
        "two": "ollama/org/b:7b",
        "three": "openai/a",
    }


def test_openrouter_seats_five_vendors_until_told_otherwise():
    assert len({name.split("/")[1] for name in with_panel(lineup, "openrouter").values()}) == 5
    flagged = with_panel(lineup, "openrouter", "ab", model="x/1, y/2")
    assert flagged == {"a": "openrouter/x/1", "b": "openrouter/y/2"}
    configure('[panels.openrouter]\nmodels = ["openrouter/z/3"]')
    assert with_panel(lineup, "openrouter", "a") == {"a": "openrouter/z/3"}


def test_each_vendor_gets_its_own_key_in_its_own_format(vendors, monkeypatch):
    vendors.key = None
    for name, vendor in VENDORS.items():
        monkeypatch.setenv(f"{vendor.prefix}_API_KEY", f" key-of-{name}\n")
        assert with_panel(one_round, name, "a", model="new")["a"].reply == AYE
    assert [(request.wire, request.key) for request in vendors.requests] == [
        ("openai", "key-of-openai"),
        ("anthropic", "key-of-anthropic"),
        ("google", "key-of-google"),
        ("openai", "key-of-xai"),
        ("openai", "key-of-openrouter"),
    ]


def test_a_base_url_gets_no_key_that_was_not_paired_with_it(vendors, monkeypatch):
    configure(f'[providers.local]\nbase_url = "{vendors.url}"\nkey_env = "OPENAI_API_KEY"')
    assert with_panel(one_round, seats="a", model="new")["a"].reply == AYE
    with ModelServer(lambda _: AYE) as other:
        with_panel(one_round, seats="a", base_url=other.url, model="m")
        monkeypatch.setenv("TRIBUNAL_LOCAL_API_KEY", "its-own")
        with_panel(one_round, seats="a", base_url=other.url, model="m")
        with pytest.raises(InputError, match="only with --panel local"):
            with_panel(one_round, "openrouter", base_url=other.url)
    assert [request.key for request in other.requests] == [None, "its-own"]


@pytest.mark.parametrize("name", VENDORS)
def test_preflight_names_the_seat_the_model_and_the_setting(name, vendors, monkeypatch):
    variable = f"{VENDORS[name].prefix}_API_KEY"
    configure(f'[panels.p]\nmodels = ["{name}/new"]\nseats.safety = "{name}/old"')
    with pytest.raises(InputError, match=rf"safety: {name}/old: .*toml: panels.p.seats.safety"):
        with_panel(preflight, "p")
    assert with_panel(preflight, name, "a", model="new") == []

    monkeypatch.setenv(variable, "a-wrong-key-0123456789")
    with pytest.raises(InputError, match=f"a, b: {name}/new: .*Check {variable}") as caught:
        with_panel(preflight, name, "ab", model="new")
    assert "0123456789" not in str(caught.value)

    monkeypatch.delenv(variable)
    with pytest.raises(InputError, match=f"a: {name}/new: there is no key. Set {variable}"):
        with_panel(preflight, name, "a", model="new")
    assert with_panel(one_round, name, "a", model="new")["a"].failure.cause == "bad_key"
    assert vendors.requests == []


LISTING = Raw(body={"data": [{"id": "other"}]})


@pytest.mark.parametrize(
    "get",
    [
        lambda path: Raw(404, "Not Found"),
        lambda path: Raw(501, "<h1>Unsupported method</h1>"),
        lambda path: Raw(body="<html>"),
        lambda path: Raw(body="{}", breaks="cut"),
        lambda path: Raw(403, "Forbidden"),
        lambda path: Raw(401, {"error": {"message": "Missing scopes: api.model.read"}}),
        lambda path: LISTING,
        lambda path: LISTING if path.endswith("models") else Raw(404, {"error": "File Not Found"}),
        lambda path: LISTING if path.endswith("models") else Raw(404, f"{path} not found"),
    ],
)
def test_preflight_does_not_fail_on_doubt(get):
    with ModelServer(lambda _: AYE, get=get) as server:
        assert with_panel(preflight, seats="a", base_url=server.url, model="m") == []


def test_openrouters_own_list_is_believed(vendors):
    def get(path):
        if path.endswith("/gone/endpoints"):
            return Raw(body={"data": {"endpoints": []}})
        return Raw(404, {"error": {"message": "Not Found"}}) if "endpoints" in path else None

    vendors.get = get
    assert with_panel(preflight, "openrouter", "ab", model="new:nitro,@preset/mine") == []
    with pytest.raises(InputError, match=r"a: openrouter/gone: no host.*\n.*b: openrouter/never"):
        with_panel(preflight, "openrouter", "ab", model="gone,never")


def test_one_missing_key_is_one_line():
    with pytest.raises(InputError) as caught:
        with_panel(preflight, "openrouter")
    assert str(caught.value).count("OPENROUTER_API_KEY") == 1


def test_one_provider_that_is_down_is_a_warning_and_all_are_an_error(vendors):
    with ModelServer(None) as gone:
        configure(
            f'[providers.gone]\nbase_url = "{gone.url}"\n'
            '[panels.p]\nmodels = ["openai/new", "gone/m"]'
        )
    [warning] = with_panel(preflight, "p", "ab")
    assert warning.startswith("b: gone/m: cannot connect")
    with pytest.raises(InputError, match=r"cannot connect.*the base URL of gone"):
        with_panel(preflight, "gone", model="m")


def test_a_server_with_one_model_needs_no_name():
    with ModelServer(None, models=["only"]) as server:
        assert with_panel(lineup, seats="a", base_url=server.url) == {"a": "local/only"}
        server.models = ["one", "two"]
        with pytest.raises(InputError, match=r"--model.*one, two"):
            with_panel(lineup, base_url=server.url)


def test_warnings(monkeypatch):
    async def warnings(panel):
        return "\n".join(panel.warnings)

    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    configure("""
        [providers.proxy]
        base_url = "http://proxy.invalid/v1"
        key_env = "OPENAI_API_KEY"
        [panels.same]
        models = ["proxy/gpt", "openrouter/openai/gpt"]
        seats.saftey = "google/other"
    """)
    assert with_panel(warnings, "openai", model="a,b") == ""
    said = with_panel(warnings, "same")
    for part in ("All 6 seats are one model", "names saftey", "unencrypted", "not openai's own"):
        assert part in said


def test_estimates():
    async def estimates(panel):
        return [panel.estimate_usd(seat, 2000, 500) for seat in panel.seats]

    configure("""
        [panels.p]
        models = ["openai/mine", "openai/unknown", "openai/gpt-4o", "claude"]
        [models."openai/mine"]
        price = { input = 0.1, output = 3 }
    """)
    own, unknown, listed, program = with_panel(estimates, "p", "abcd")
    assert (own, unknown, listed > 0, program) == (Decimal("0.0017"), None, True, None)


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("", "openruoter", "Did you mean 'openrouter'"),
        ("", "rules", "seats no models"),
        ("", "local", "Give --base-url"),
        ("", "openai", "Name a model for openai in --model"),
        ('[panels.p]\nmodels = ["gpt-4o"]', "p", 'panels.p.models: write "PROVIDER/MODEL"'),
        ('[panels.p]\nseats.safety = "openai/m"', "p", "panels.p has no model for evidence"),
        ('[panels.p]\nmodels = ["claude/--yolo"]', "p", "not the name of a model"),
        ('[panels.p]\nmodels = ["x/m"]\n[providers.x]', "p", "providers.x needs a base_url"),
        ("[panels.rules]", "cli", "that name is taken"),
        (f'[providers.openai]\napi_key = "{KEY}"', "cli", "providers.openai.api_key is not a"),
        (
            f'[providers.openai]\nkey_env = "{KEY}"',
            "cli",
            "providers.openai: key_env must be the name of a variable",
        ),
        (
            f'[providers.local]\nbase_url = "http://u:{KEY}@h"',
            "local",
            "local.base_url may hold no",
        ),
        ("[providers.local]\ntimeout = nan", "local", "providers.local.timeout"),
        ("[providers.local]\nmax_concurrent = 0", "local", "max_concurrent: Expected `int` >= 1"),
        ('[models."openai/m"]\nprice = { input = -1, output = 1 }', "cli", "openai/m.price"),
        ('[models."openai/m"]\nextra = { stream = true }', "cli", "may not set `stream`"),
        ('[models."openai/m"]\nextra = { day = 2020-01-01 }', "cli", "no date"),
    ],
)
def test_a_mistake_in_a_panel_names_its_place(text, name, message):
    configure(text)
    with pytest.raises(InputError, match=message) as caught:
        with_panel(lineup, name)
    assert KEY not in str(caught.value)


def test_a_key_that_cannot_be_sent_is_refused(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", f"\u201c{KEY}\u201d")
    with pytest.raises(InputError, match=r"^OPENAI_API_KEY holds"):
        with_panel(lineup, "openai", model="m")


def first_failure(url, model):
    with pytest.raises(InputError) as caught:
        with_panel(preflight, base_url=url, model=model)
    return str(caught.value)


def test_a_newcomer_is_told_the_cause(monkeypatch):
    with ModelServer(None, models=["qwen3:8b", "llama3"], key=KEY) as server:
        assert "Set TRIBUNAL_LOCAL_API_KEY" in first_failure(server.url, None)
        monkeypatch.setenv("TRIBUNAL_LOCAL_API_KEY", KEY)
        assert "Did you mean 'qwen3:8b'?" in first_failure(server.url, "qwen3")
    assert "Connection refused" in first_failure(server.url, None)


def test_no_failure_names_a_providers_address():
    with ModelServer(None) as server:
        told = [first_failure(server.url.replace("http:", "https:"), "m")]
    told.append(first_failure(server.url, "m"))
    assert ["TLS failed" in told[0], "Connection refused" in told[1]] == [True, True]
    assert "127.0.0.1" not in str(told)
