"""The arms of a paper study: who writes, who reviews, and from which draft."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tribunal.intake.names import listed, name_key, shown
from tribunal.intake.tree import Node
from tribunal.review.rubric import RESEARCHER, Aspect, Rubric
from tribunal.review.wording import DATA, PROMPTS
from tribunal.study.plan import Arm
from tribunal.study.protocol import Protocol

Way = Literal["solo", "self_refine", "tribunal", "first_draft"]

SELF = "self-review"
MATCHED = "matched"
FIRST_DRAFT = "_draft1"
MOST_MATCHED_ROUNDS = 100

_WAYS: tuple[Way, ...] = ("solo", "self_refine", "tribunal")
_ONLY_WITH = {
    "reviewers": ["tribunal"],
    "match": ["self_refine"],
    "draft_of": ["self_refine", "tribunal"],
}
SELF_PROMPTS = {
    "reviewer": (
        "You wrote this paper, and now review it yourself. Judge it on its merits, and be "
        f"specific. {DATA} Reply with one JSON object."
    ),
    "lens": "You are the author. $meaning",
}


class Recipe(Struct, frozen=True):
    """How an arm comes by its paper."""

    way: Way
    seats: dict[str, str]
    draft_of: str | None = None
    """The arm whose first draft it starts from."""
    match: str | None = None
    """The arm whose tokens it may spend. It then goes on revising, however it rates itself."""

    @property
    def prompts(self) -> dict[str, str]:
        return PROMPTS | SELF_PROMPTS if self.way == "self_refine" else PROMPTS

    @property
    def arm(self) -> Arm:
        terms = {"like": self.way, "draftOf": self.draft_of, "match": self.match}
        after = tuple(dict.fromkeys(filter(None, (self.draft_of, self.match))))
        return Arm(self.seats, {name: it for name, it in terms.items() if it}, after)

    def rubric(self, venue: Rubric) -> Rubric:
        """An author who reviews their own paper asks the questions of every lens at once."""
        if self.way != "self_refine":
            return venue
        lens = Aspect(SELF, " ".join(it.meaning for it in venue.lenses))
        own = replace(venue, lenses=(lens,), quorum=1, rejects_allowed=0)
        if self.match:
            return replace(own, rounds=MOST_MATCHED_ROUNDS, accept_mean=str(venue.top_score + 1))
        return own


def read_arms(protocol: Protocol, rubric: Rubric) -> dict[str, Recipe]:
    """Read the protocol's arms, and add the first draft of each tribunal that writes its own."""
    for lineup in protocol.models.values():
        if lineup.is_rules:
            raise Node(None, lineup.place).error("no code can write a paper. Name a model.")
        lineup.require_seats_among([RESEARCHER, *rubric.lens_names])
    recipes: dict[str, Recipe] = {}
    for name, node in protocol.arms.items():
        recipe = recipes[name] = _recipe(name, node, protocol, rubric, recipes)
        if recipe.way == "tribunal" and not recipe.draft_of:
            if name_key(added := name + FIRST_DRAFT) in map(name_key, protocol.arms):
                raise node.error(f"the arm {shown(added)} comes with this one. Do not list it.")
            recipes[added] = Recipe("first_draft", {RESEARCHER: recipe.seats[RESEARCHER]}, name)
    return recipes


def _recipe(
    name: str, node: Node, protocol: Protocol, rubric: Rubric, above: Mapping[str, Recipe]
) -> Recipe:
    given = node.fields(optional=("like", "models", "reviewers", "draft_of", "match"))
    if name == MATCHED and "like" not in given:
        usual = {"like": "self_refine", "match": "tribunal"}
        given = {key: Node(it, node.place, key=key) for key, it in usual.items()} | given
    if "like" not in given and name not in _WAYS:
        raise node.error(
            f"{shown(name)} is none of {listed([*_WAYS, MATCHED])}. Say which it is like, as in "
            f"`{name}: {{like: tribunal}}`."
        )
    way = given.get("like", Node(name, node.place)).choice(_WAYS)
    for key, ways in _ONLY_WITH.items():
        if key in given and way not in ways:
            raise given[key].error(f"`{key}` goes only with {' or '.join(ways)}.")
    draft_of, match = (_earlier(given.get(key), above) for key in ("draft_of", "match"))
    if draft_of and (root := above[draft_of].draft_of):
        draft_of = root

    lenses = rubric.lens_names if way == "tribunal" else []
    others = [] if "reviewers" in given else lenses
    seats = protocol.lineup(given.get("models")).assign([RESEARCHER, *others])
    if "reviewers" in given:
        seats |= protocol.lineup(given["reviewers"]).assign(lenses)
    if (model_of := draft_of or match) and "models" not in given:
        seats[RESEARCHER] = above[model_of].seats[RESEARCHER]
    if way == "self_refine":
        seats[SELF] = seats[RESEARCHER]
    return Recipe(way, seats, draft_of, match)


def _earlier(node: Node | None, above: Mapping[str, Recipe]) -> str | None:
    if node and name_key(node.text()) not in map(name_key, above):
        raise node.error(f"this arm needs {shown(node.text())}, which must be listed before it.")
    return node.choice(above) if node else None
