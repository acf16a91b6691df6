"""What cases cost in calls and tokens sent, with scripted seats. A token is four characters."""

import msgspec

from benchmarks.figure import Figure
from benchmarks.installation import scratch_installation
from tests.decide.test_finding import documents_only, long_form, readers
from tests.support.hearings import Scripted, ballot, decide, honest, loan, script
from tribunal.panel.schemas import naming_kind, of_any_kind

POST = "Come near my shop again and I will break your legs."
MODERATION = "moderation-statement-of-reasons"


class OneSchema(Scripted):
    """It also counts the characters that a Claude model is sent, with the hearing's one schema."""

    characters = 0

    async def ask(self, question, failures):
        prompt = naming_kind(question.prompt, question.kinds, question.schema())
        schema = msgspec.json.encode(of_any_kind(question.kinds))
        self.characters += len(prompt.system + prompt.shared + prompt.own) + len(schema)
        return await super().ask(question, failures)


def _cases():
    post = {"pack": MODERATION, "facts": {"post": POST, "reported_for": "threat"}}
    removal = ballot("remove", "It threatens violence.", ["violent_threat"], [("post", POST)])
    judged = documents_only(long_form()) | {"draft": {"outcome": "approve"}}
    denial = ballot("deny", "Your debts are too high.", ["high_debt"])
    return [
        ("A settled case", loan(), Scripted(honest), "calls", 0),
        ("Facts from documents", documents_only(), readers(), "calls", 12),
        ("60 kB of documents", documents_only(long_form()), readers(), "tokens", 150_000),
        (
            "60 kB, and a wrong draft",
            judged,
            readers(first_ballot=lambda _: denial),
            "tokens",
            150_000,
        ),
        ("A one-line post", post, Scripted(script(lambda _: removal)), "tokens", 25_000),
    ]


def figures():
    with scratch_installation("sqlite") as (installation, _):
        for name, case, scripted, unit, target in _cases():
            seat = OneSchema(scripted.behaviour)
            account = decide(installation, case, seat, full=False)
            cost = {"calls": len(seat.asked), "tokens": sum(len(it.text) for it in seat.asked) // 4}
            said = f"its target of {target:,} {unit} ({account.outcome}; {cost})"
            yield Figure(name, cost[unit] / max(target, 1), said, at_most=min(target, 1))
            if unit == "tokens":
                said = f"the same ({(tokens := seat.characters // 4):,} tokens)"
                yield Figure("  with one schema", tokens / target, said, at_most=1)
