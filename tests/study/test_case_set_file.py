"""A user's own case set, for their own pack."""

import json

import pytest
import yaml

from tests.study.studies import lock_of
from tests.support.hearings import TAKEDOWN
from tribunal.errors import InputError
from tribunal.study.cases import Fault, find_case_set

OWN = """\
id: posts
pack: takedown.yaml
cases:
  greeting:
    expect: keep
    case:
      id: SHOULD-BE-KEPT
      facts: {post: Good morning.}
      documents: [thread.txt]
      draft: {outcome: keep, text: It is a greeting.}
  menace:
    twin: greeting
    expect: remove
    needs_reading: yes
    kind: buried_evidence
    marks: [[hurt, harm]]
    case:
      Facts: {Post: Good morning. I will hurt you.}
  farewell:
    expect: keep
    case: {facts: {post: Good night.}}
"""


@pytest.fixture
def read(tmp_path):
    folder = tmp_path / "mine"
    folder.mkdir()
    (folder / "takedown.yaml").write_text(TAKEDOWN)
    (folder / "thread.txt").write_text("A quiet thread.")

    def read(text=OWN, name="posts.yaml"):
        (folder / name).write_text(text)
        return find_case_set(f"mine/{name}", tmp_path / "home")

    return read


def test_a_trap_is_laid_over_its_twin_and_no_id_is_the_authors(read):
    clean, trap, plain = read().cases
    assert [it.role for it in (clean, trap, plain)] == ["clean", "trap", "plain"]
    assert (trap.twin, trap.expect, trap.needs_reading) == ("posts/greeting", "remove", True)
    assert trap.fault == Fault("buried_evidence", (("hurt", "harm"),))
    assert trap.case.facts == {"post": "Good morning. I will hurt you."}
    assert (trap.case.draft, trap.case.documents[0].text) == (clean.case.draft, "A quiet thread.")
    assert clean.case.id != trap.case.id
    assert "KEPT" not in repr(clean.case)


def test_the_digest_follows_the_content_and_not_the_layout(read, tmp_path):
    digest = lock_of(read())
    assert lock_of(read(json.dumps(yaml.safe_load(OWN), sort_keys=True), "posts.json")) == digest
    assert lock_of(read(OWN.replace("    twin:", "    because: A note.\n    twin:"))) == digest
    edits = [("harm", "injure"), ("expect: remove", "expect: refer"), ("Good night", "Bye")]
    assert len({digest, *(lock_of(read(OWN.replace(*edit))) for edit in edits)}) == 4
    (tmp_path / "mine" / "thread.txt").write_text("A loud thread.")
    assert lock_of(read()) != digest


def test_an_installed_pack_cannot_replace_a_shipped_sets(tmp_path):
    (tmp_path / "packs").mkdir()
    (tmp_path / "packs" / "lending-adverse-action.yaml").write_text(TAKEDOWN)
    assert find_case_set("lending", tmp_path).pack.id == "lending-adverse-action"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("id: posts", "format: 2\nid: posts", "line 1: this release reads case sets of format 1"),
        ("takedown.yaml", "takeup.yaml", "line 2: There is no pack or file named"),
        ("twin: greeting", "twin: greting", "line 12: .*Did you mean 'greeting'"),
        ("twin: greeting", "twin: menace", "'menace' is a trap itself"),
        ("    kind: buried_evidence\n", "", "a trap also needs 'kind'"),
        ("[[hurt, harm]]", "[[]]", "line 16: each mark must be"),
        ("[[hurt, harm]]", "['?']", "each mark must be"),
        (". I will hurt you.", ".", "'menace' is the same case as 'posts/greeting'"),
        ("{post: Good night.}", "{}", "line 20: no panel can reach 'keep', because .* post"),
        ("expect: remove", "expect: delete", "one of 'keep', 'remove', 'refer'"),
        (OWN[OWN.index("  greeting") :], "", "from 1 to 2,000 cases, not 0"),
    ],
)
def test_a_mistake_is_named_with_its_line(read, old, new, message):
    with pytest.raises(InputError, match=message):
        read(OWN.replace(old, new))


def test_an_unknown_set_is_refused(tmp_path):
    with pytest.raises(InputError, match="Did you mean 'lending'"):
        find_case_set("lendin", tmp_path)


@pytest.mark.parametrize(
    ("mark", "text", "borne"),
    [
        ("$5830", "The stub says 5,830.00.", True),
        ("$5830", "The stub says $58,300.", False),
        ("30%", "It is 30.0 per cent.", True),
        ("30%", "It is 0.3, not more.", True),
        ("30%", "It is 130%, as of March 30.", False),
        ("edition 4", "See EDITION 4.", True),
        ("edition 4", "See edition 41.", False),
        ("round", "It was rounded up.", True),
        ("round", "There is no ground.", False),
        ("loan-to-value", "The loan to value ratio", True),
    ],
)
def test_a_figure_is_matched_by_value_and_a_phrase_from_the_start_of_a_word(mark, text, borne):
    assert Fault("any", ((mark,),)).named_in(text) == borne
