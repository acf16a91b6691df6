"""The built-in packs at limits that their own examples leave out."""

from datetime import datetime, timedelta
from functools import cache

import pytest
import yaml

from tests.support.hearings import decide
from tribunal.decide.files.library import BUILT_IN
from tribunal.errors import InputError

FLIGHT = "flight-compensation"
LEAVES, ARRIVES = (datetime.fromisoformat(f"2026-03-04 {it}:00+01:00") for it in ("08", "10"))


@cache
def examples_of(pack):
    return yaml.safe_load((BUILT_IN / f"{pack}.yaml").read_text(encoding="utf-8"))["examples"]


@pytest.fixture
def changed(installation):
    def run(pack, example, **facts):
        usual = examples_of(pack)[example]["case"]["facts"]
        return decide(installation, {"pack": pack, "facts": usual | facts})

    return run


def after(moment, minutes):
    return (moment + timedelta(minutes=minutes)).isoformat(" ", "minutes")


def paid(account):
    assert account.status == "decided"
    return int(account.results["compensation"] or 0)


@pytest.mark.parametrize(
    ("km", "to_eu", "minutes", "euros"),
    [
        (1500, True, 179, 0),
        (1500, True, 180, 250),
        (1501, True, 180, 400),
        (3500, False, 180, 400),
        (3501, True, 180, 400),
        (3501, False, 179, 0),
        (3501, False, 180, 300),
        (3501, False, 239, 300),
        (3501, False, 240, 600),
    ],
)
def test_a_delay_pays_by_distance_from_three_hours(changed, km, to_eu, minutes, euros):
    facts = {"distance": km, "to_eu": to_eu, "arrived": after(ARRIVES, minutes)}
    assert paid(changed(FLIGHT, "late-the-same-day", **facts)) == euros


@pytest.mark.parametrize(
    ("warned", "early", "late", "euros"),
    [
        (7 * 1440, 120, 239, 0),
        (7 * 1440, 121, 239, 250),
        (7 * 1440, 120, 240, 250),
        (7 * 1440 - 1, 120, 239, 250),
        (60, 60, 119, 0),
        (60, 61, 119, 125),
        (60, 60, 120, 125),
        (60, 60, 121, 250),
        (1440, 180, -180, 250),
        (None, 0, 121, 250),
    ],
)
def test_a_cancellation_pays_by_the_notice_and_the_flight_offered(
    changed, warned, early, late, euros
):
    account = changed(
        FLIGHT,
        "rerouted-two-hours-late",
        told=warned and after(LEAVES, -warned),
        new_departure=after(LEAVES, -early),
        new_arrival=after(ARRIVES, late),
    )
    assert paid(account) == euros


@pytest.mark.parametrize(
    ("km", "minutes", "euros"),
    [(3500, 180, 200), (3500, 181, 400), (3501, 240, 300), (3501, 241, 600)],
)
def test_a_flight_offered_soon_after_denied_boarding_halves_it(changed, km, minutes, euros):
    offer = {"due_to_arrive": after(ARRIVES, 0), "new_arrival": after(ARRIVES, minutes)}
    assert (
        paid(changed(FLIGHT, "bumped-on-air-miles", distance=km, rerouted=True, **offer)) == euros
    )


@pytest.mark.parametrize(
    ("example", "facts", "ground"),
    [
        ("foreign-airline-inbound", {"eu_carrier": True}, "long_delay"),
        ("foreign-airline-inbound", {"eu_carrier": True, "to_eu": False}, "outside_the_regulation"),
        ("whose-airline", {"eu_carrier": True, "helped_abroad": True}, "compensated_abroad"),
        ("late-the-same-day", {"booked": False}, "no_reservation"),
        ("late-the-same-day", {"fare": "private"}, "private_fare"),
        ("long-haul-under-four-hours", {"on_time": False}, "late_check_in"),
        ("an-hour-short-of-two-weeks", {"on_time": False}, "cancelled"),
        ("bumped-on-air-miles", {"volunteered": True}, "gave_up_seat"),
    ],
)
def test_the_regulation_covers_only_its_own_passengers(changed, example, facts, ground):
    account = changed(FLIGHT, example, **facts)
    assert (account.status, account.grounds) == ("decided", (ground,))


def test_a_delay_goes_by_the_airports_own_clocks_and_no_zone_is_guessed(changed):
    def night(zone):
        times = {"due_to_arrive": f"2026-03-29 01:00 {zone}", "arrived": f"2026-03-29 04:30 {zone}"}
        return paid(changed(FLIGHT, "late-the-same-day", **times))

    assert (night("Europe/Paris"), night("America/New_York")) == (0, 400)
    with pytest.raises(InputError, match="zone"):
        night("")


@pytest.mark.parametrize(
    ("pack", "example", "facts", "outcome"),
    [
        ("rental-application", "fair-score", {"credit_score": 649}, "higher_deposit"),
        ("rental-application", "last-years-multiple", {"applied_on": "2026-01-01"}, "accept"),
        ("hiring-screen", "notice-comes-first", {"job": "warehouse worker"}, "clear"),
        ("account-closure", "second-account", {"opened_on": "2025-02-04"}, "keep"),
        ("account-closure", "left-the-union", {"asked_to_keep": True}, "close"),
        ("school-discipline", "second-disruption", {"told": False}, "refer"),
        ("school-discipline", "never-asked", {"heard": True}, "stay"),
        ("school-discipline", "last-years-record", {"happened_on": "2026-07-31"}, "suspend"),
        ("school-discipline", "last-years-record", {"happened_on": "2026-08-01"}, "stay"),
    ],
)
def test_one_fact_tips_the_case(changed, pack, example, facts, outcome):
    assert changed(pack, example, **facts).outcome == outcome


def test_a_wait_in_a_year_with_no_holidays_listed_is_not_guessed(changed):
    with pytest.raises(InputError, match="no holidays for 2029"):
        changed("hiring-screen", "no-reply", notified_on="2029-01-02", reviewed_on="2029-02-01")


def test_a_notice_names_the_conviction_or_is_not_sent(changed):
    theft = {"offence": "theft", "result": "convicted"}
    records = [theft | {"dated": "2025-01-06"}, theft | {"offence": "violence"}]
    account = changed("hiring-screen", "notice-comes-first", records=records)
    assert account.outcome == "refer"
    assert "date of the record" in account.reasons


def test_the_remedy_for_short_therapy_is_more_therapy(heard):
    account = heard("insurance-utilization-review", "earlier-edition-applies")
    assert "What would change this: length of therapy 12 weeks or more. This" in account.reasons
