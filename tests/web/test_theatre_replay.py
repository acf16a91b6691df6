"""Replaying a stored hearing, and what its page offers once it has ended."""

from playwright.sync_api import expect

from tests.web.stagehands import example, seat, step_to, watch
from tests.web.tabs import assert_accessible, assert_fits_a_phone

FLIGHTS = "document.getAnimations().filter((it) => it.effect.target.dataset.token).length"


def test_a_replay_tells_each_moment_and_obeys_its_controls(service, tabs):
    tab = watch(tabs, example(service.operator))
    narration, scrubber = tab.locator("#narration"), tab.get_by_role("slider", name="Moment")
    expect(tab.locator("#mode")).to_have_text("Replay")
    expect(tab.locator("#billing")).to_have_text("Rules panel: code, not model output")
    expect(narration).to_have_attribute("role", "status")

    scrubber.press("Home")
    expect(narration).to_contain_text("The case is called")
    expect(tab.locator(".span, .candidate")).to_have_count(0)
    step_to(tab, "Concision seals its ballot")
    expect(tab.locator(".seat.sealed")).to_have_count(6)
    tab.get_by_role("button", name="Step on").click()
    expect(narration).to_have_text("The seals open: 5 for approve, 1 for deny.")
    tab.get_by_role("button", name="Step back").click()
    expect(tab.locator(".seat.sealed")).to_have_count(6)
    step_to(tab, "The clerk strikes the ballot of Adversary")
    expect(seat(tab, "adversary").locator(".ballot")).to_have_text("deny struck")
    assert_accessible(tab)
    assert_fits_a_phone(tab)

    for motion, flights in (("reduce", 0), ("no-preference", 5)):
        tab.emulate_media(reduced_motion=motion)
        assert tab.evaluate(f"document.getElementById('on').click(), {FLIGHTS}") == flights
        tab.get_by_role("button", name="Step back").click()
    step_to(tab, "Adversary objects to")
    step_to(tab, "Adversary moves from deny to approve.")
    step_to(tab, "The rule is majority: 6 of 6 seats voted for approve.")
    expect(tab.locator(".candidate.won [data-token]")).to_have_count(5)
    expect(tab.locator(".span")).to_have_count(0)
    step_to(tab, "The opinion gains")
    expect(tab.locator(".span")).to_have_count(1)

    tab.clock.install()
    tab.clock.pause_at(tab.evaluate("Date.now() / 1000 + 3600"))
    reached = {}
    for pace in ("1", "4"):
        scrubber.press("Home")
        tab.get_by_label("Pace").select_option(pace)
        tab.get_by_role("button", name="Play").click()
        tab.clock.run_for(6000)
        tab.get_by_role("button", name="Pause").click()
        reached[pace] = int(scrubber.input_value())
        tab.clock.run_for(6000)
        assert int(scrubber.input_value()) == reached[pace]
    assert 2 < reached["1"] < reached["4"] - 5
    tab.get_by_label("Pace").select_option("8")
    tab.get_by_role("button", name="Play").click()
    tab.clock.run_for(30_000)
    expect(narration).to_have_text("The outcome is approve, and it is final.")
    expect(tab.get_by_role("button", name="Play")).to_be_visible()


def test_the_keyboard_opens_why_a_span_won_and_what_a_seat_said(service, tabs):
    tab = watch(tabs, example(service.operator))
    tab.locator("#skip").focus()
    for _ in range(12):
        tab.keyboard.press("Tab")
        if tab.evaluate("document.activeElement.parentElement.id") == "span-0":
            break
    why = tab.locator("#span-0 .why")
    expect(why).to_be_hidden()
    tab.keyboard.press("Enter")
    expect(why).to_be_visible()
    expect(why).to_contain_text("Rule: majority. 6 of 6 seats voted for approve.")
    expect(why.get_by_role("row", name="Adversary")).to_contain_text("deny, struck")
    expect(why).to_contain_text("The draft reached deny, and the record does not explain how.")
    expect(why).to_contain_text("it gives debt-to-income ratio as 52%")
    expect(tab.locator("#span-1")).to_contain_text("No seat dissented.")
    assert_accessible(tab)
    assert_fits_a_phone(tab)

    seat(tab, "adversary").locator(".seat-face").press("Enter")
    expect(tab.get_by_role("dialog", name="Adversary")).to_contain_text(
        "What would change its vote"
    )
    assert_accessible(tab)
    tab.keyboard.press("Escape")
    expect(tab.get_by_role("dialog")).to_have_count(0)


def test_a_hearing_that_was_just_filed_plays_through_once(service, tabs, monkeypatch):
    monkeypatch.setattr("tribunal.server.web.cases.theatre.JUST_FILED_MS", 3_600_000)
    run = example(service.operator)
    tab = tabs.open()
    tab.clock.install()
    tab.clock.pause_at(tab.evaluate("Date.now() / 1000 + 3600"))
    tab.goto(f"/runs/{run}")
    expect(tab.locator("#narration")).to_contain_text("The case is called")
    expect(tab.locator(".outcome-name")).to_be_visible()
    expect(tab.get_by_role("link", name="Appeal")).to_be_visible()
    tab.get_by_role("button", name="Skip to the result").click()
    tab.reload()
    expect(tab.locator(".outcome-name")).to_be_visible()

    still = tabs.open(f"/runs/{run}", java_script_enabled=False)
    expect(still.locator(".outcome-name")).to_be_visible()
    expect(still.locator("#transport")).to_be_hidden()
    still.locator("#span-0 summary").click()
    expect(still.locator("#span-0 .why")).to_be_visible()
    assert (
        still.locator(".floor").text_content().split()
        == tab.locator(".floor").text_content().split()
    )


def test_an_ended_hearing_shows_what_is_bound_to_it(service, tabs):
    operator = service.operator
    run = example(operator, "no-score")
    late = operator.post(
        f"/api/runs/{run}/intervene", json={"kind": "question", "text": "And now?"}
    )
    assert late.status_code == 409
    signoff = operator.send_json(f"/api/runs/{run}/sign", outcome="approve", reason="I rang them.")
    tab = tabs.open(f"/runs/{signoff['runId']}")
    expect(tab).to_have_url(f"/runs/{run}")
    expect(tab.locator("#standing")).to_contain_text("Approve Signed by Olga Operator")
    expect(tab.get_by_role("link", name="Sign off")).to_have_count(0)
    expect(tab.locator("#record")).to_contain_text("I rang them.")
    expect(tab.locator("#record")).to_contain_text("And now?")

    tab.get_by_role("button", name="Issue a link").click()
    expect(tab.locator("#issued")).to_be_visible()
    holder = service.client(tab.locator("#issued-link").input_value().rpartition("/r/")[2])
    assert holder.read("/api/whoami")["runId"] == run

    fresh = {"statement": "Here is my score.", "facts": {"credit_score": 580}}
    appeal = operator.send_json(f"/api/runs/{run}/appeal", **fresh)["runId"]
    operator.settled(appeal)
    tab.reload()
    expect(tab.get_by_role("link", name="Appeal", exact=True)).to_have_count(0)
    tab.get_by_role("link", name="It stands while it is heard again on appeal").click()
    tab.get_by_role("link", name="Appealed").click()
    expect(tab).to_have_url(f"/runs/{appeal}")
    changes = operator.read(f"/api/runs/{appeal}/hearing")["changes"]
    assert changes
    expect(tab.get_by_role("list", name="What changed").get_by_role("listitem")).to_have_text(
        changes
    )
