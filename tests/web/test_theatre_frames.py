"""The frames that the server draws for the theatre, of sound ledgers and of broken ones."""

import asyncio
import json
import random
import re

import pytest
from markupsafe import Markup

from tests.support import upstream
from tests.support.hearings import decide, honest, loan
from tests.support.service import upload
from tests.web.stagehands import example
from tribunal.actions.cases.hearings import Terms, hear
from tribunal.actions.cases.intake import FiledCase
from tribunal.actions.cases.packs import open_pack
from tribunal.actions.cases.seating import SeatedPanel
from tribunal.actions.records.export import export_ledger
from tribunal.decide.events import Flags
from tribunal.decide.files.library import BUILT_IN
from tribunal.errors import InputError
from tribunal.panel.seat import Attempt, Failure
from tribunal.server.web.cases.theatre import following
from tribunal.server.web.cases.theatre.dropped import replay_of
from tribunal.server.web.cases.theatre.playback import Playback


def last_of(frames):
    """Return the text of each part, once all the frames have been shown."""
    parts = {id: part for frame in frames for id, part in frame.parts.items()}
    return {id: Markup(part).striptags() for id, part in parts.items()}


def narration_of(frames):
    return [Markup(it.parts["narration"]).striptags() for it in frames if "narration" in it.parts]


def replayed(installation, account):
    return replay_of(export_ledger(installation, account.run)).frames


@pytest.mark.parametrize("pack", sorted(it.stem for it in BUILT_IN.glob("*.yaml")))
def test_each_example_ends_on_its_own_verdict(installation, pack):
    found = open_pack(installation, pack)
    for it in found.examples:
        account = asyncio.run(
            hear(installation, SeatedPanel(), FiledCase(found.pack, it.case), Terms())
        )
        shown = last_of(replayed(installation, account))
        assert account.outcome.replace("_", " ") in shown["ending"]
        for at, span in enumerate(account.spans):
            assert " ".join(span.text.split()) in shown[f"span-{at}"]
            assert span.reason in shown[f"span-{at}"]


def test_frames_are_the_same_however_they_are_asked_for(service, monkeypatch):
    operator = service.operator
    path = f"/runs/{example(operator)}/frames"
    whole = operator.read(path)
    assert not whole["more"]
    taken, moments = [], Playback._moments
    monkeypatch.setattr(Playback, "_moments", lambda *it: taken.append(it) or moments(*it))
    monkeypatch.setattr(following, "BUDGET", 30_000)
    for kept in (following.MAX_KEPT, 0):
        monkeypatch.setattr(following, "MAX_KEPT", kept)
        taken.clear()
        stretches = [operator.read(path)]
        while stretches[-1]["more"]:
            stretches.append(operator.read(path, start=stretches[-1]["next"]))
        assert len(stretches) > 5
        assert [frame for it in stretches for frame in it["frames"]] == whole["frames"]
        assert (len(taken) == whole["next"]) == bool(kept), "a follower costs each event once"


def test_frames_and_pages_are_refused_as_the_api_refuses_them(service):
    run = example(service.operator)
    for start in ("-1", "x", "9999", "1e1"):
        assert service.operator.get(f"/runs/{run}/frames?start={start}").status_code == 400
    assert service.client().get(f"/runs/{run}/frames").json()["code"] == "unauthorized"
    assert service.client().post("/verify/replay", json={}).json()["code"] == "unauthorized"
    agent = service.holder("agent")
    for path in (f"/runs/{run}", f"/runs/{run}/frames", f"/verify?run={run}"):
        assert agent.get(path).status_code == 404
        assert "approve" not in agent.get(path).text
    page = service.holder("auditor").get(f"/runs/{run}").text
    assert "format=bundle" in page
    assert not re.search("auditor-link|format=notice|/appeal", page)

    paper = service.operator.send_json("/api/papers", question="Does it hold?")["paperId"]
    assert service.operator.get(f"/runs/{paper}").headers["location"] == f"/papers/{paper}"
    assert service.operator.get(f"/runs/{paper}/frames").status_code == 400


def test_safeguards_that_were_off_are_named(installation):
    flags = Flags(blind_round=False, debate_rounds=0, safety_veto=False)
    frames = replayed(installation, decide(installation, loan(), honest, flags=flags))
    assert "Switched off: secret ballots, debate, the safety veto" in last_of(frames[:1])["billing"]
    assert "None has answered yet" in last_of(frames[:1])["billing"]
    assert "Answered by scripted" in last_of(frames)["billing"]
    assert "Evidence votes approve, in the open." in narration_of(frames)


def test_a_seat_that_fails_is_shown_to_have_no_vote(installation):
    refusal = Attempt(None, failure=Failure("refusal", "It declined."))
    account = decide(
        installation, loan(), lambda it: refusal if it.seat == "evidence" else honest(it)
    )
    frames = replayed(installation, account)
    assert "Evidence gave no answer: It declined." in narration_of(frames)
    assert "no vote" in last_of(frames)["seat-0"]
    assert "5 of 5 seats" in last_of(frames)["span-0"]


def test_upstreams_vetoes_and_scripted_seats_are_shown():
    span = upstream.contested()
    span.vetoed, span.rule, span.winner = ("Keep it.",), "R1", "Remove it."
    events = upstream.build(span, upstream.stop())
    for seat in events[0]["payload"]["panel"]:
        seat["provider"] = "offline"
    events[0]["payload"]["title"] = "Half an emoji: \ud83d, and \u202e"
    replay = replay_of(json.dumps(events).encode())
    shown = last_of(replay.frames)
    assert "Scripted seats, not model output" in shown["billing"]
    assert re.match("Remove it.*Rule: safety gate.*Keep it. Vetoed by Safety", shown["span-0"])
    assert "Half an emoji: \ufffd, and [U+202E]" in replay.parts["title"]


def _mangled(value, chance):
    if isinstance(value, dict) and value:
        key = chance.choice(list(value))
        return value | {key: _mangled(value[key], chance)}
    if isinstance(value, list) and value and chance.random() < 0.7:
        at = chance.randrange(len(value))
        return [*value[:at], _mangled(value[at], chance), *value[at + 1 :]]
    others = {str: ["", "other"], list: [[], value], int: [0, 999]}
    return chance.choice(others.get(type(value), [None]))


def test_a_disordered_ledger_is_replayed_or_refused(installation):
    held = decide(installation, loan({"outcome": "deny", "text": "Denied at 52%."}))
    chance, fates = random.Random(1), set()
    for sound in (json.loads(export_ledger(installation, held.run))[:60], upstream.build()):
        for _ in range(40):
            events = [sound[0], *chance.sample(sound[1:], 25)]
            for at in (0, chance.randrange(len(events))):
                events[at] = events[at] | {"payload": _mangled(events[at]["payload"], chance)}
            try:
                fates.add(bool(replay_of(json.dumps(events).encode()).frames))
            except InputError as error:
                fates.add(str(error).partition(":")[0])
    assert fates == {True, "This record cannot be replayed"}


def test_a_ledger_replays_the_same_however_it_was_saved(installation):
    clean = export_ledger(installation, decide(installation, loan(id="Zoë-1")).run)
    spread = json.dumps(json.loads(clean), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        assert replay_of(spread.encode(encoding)) == replay_of(clean)


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        ("dropped.MAX_EVENTS", "events"),
        ("playback.MAX_CHARACTERS", "characters"),
        ("playback.MAX_SPANS", "spans"),
        ("limits.MAX_NOTES", "remarks"),
        ("upstream.MAX_CARDS", "candidates"),
    ],
)
def test_a_ledger_past_a_limit_is_refused(monkeypatch, limit, words):
    monkeypatch.setattr(f"tribunal.server.web.cases.theatre.{limit}", 1)
    with pytest.raises(InputError, match=words):
        replay_of(json.dumps(upstream.build()).encode())


def test_files_that_are_no_ledger_are_refused_in_words(service):
    for content in (b"", b"[]", b"[1]", b"{}", b"\xff\xfe\x00", b'[{"kind": []}]', b"[" * 5000):
        file = upload("x.json", content)
        assert (
            "This record fails"
            in service.operator.post("/verify/findings", json={"file": file}).text
        )
        for path in ("replay", "tampered"):
            refused = service.operator.post(f"/verify/{path}", json={"file": file})
            assert (refused.status_code, refused.json()["code"]) == (400, "bad_request")
