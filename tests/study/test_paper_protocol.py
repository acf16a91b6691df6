"""Reading a paper study's protocol, telling model families apart, and removing traces of review."""

from pathlib import Path

import pytest

from tests.study.paper_world import AUTHOR, JUDGE, STRONG, make_study
from tribunal.errors import InputError
from tribunal.review.rubric import STANDARD
from tribunal.study.papers.family import kin
from tribunal.study.papers.traces import without_traces
from tribunal.study.study import open_study

PAIR = ["solo", "tribunal"]


def plan_of(**changes):
    return open_study(make_study(**changes), Path("home")).plan


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"judges": "openrouter/qwen/qwen3-235b"}, "same family as local/qwen-small.*same_family"),
        ({"judges": [JUDGE, JUDGE]}, "name each judge once"),
        ({"judges": None}, "`judges`"),
        ({"judges": "llama"}, "as PROVIDER/MODEL"),
        ({"models": "rules"}, "no code can write a paper"),
        ({"models": {"usual": {"sceptic": AUTHOR}}}, "no seat 'sceptic'"),
        ({"arms": [*PAIR, "duo"]}, "'duo' is none of"),
        ({"arms": ["matched", *PAIR]}, "needs 'tribunal', which must be listed before it"),
        ({"arms": [*PAIR, "tribunal_draft1"]}, "comes with this one"),
        ({"arms": [{"solo": {"reviewers": "strong"}}, "tribunal"]}, "goes only with tribunal"),
        ({"tasks": "mine.yaml"}, "no file 'mine.yaml' beside the protocol"),
        ({"tasks": ["Why is it so?", "Why is  it so?"]}, "given twice"),
        ({"tasks": ["Why"]}, "from 5 to 2,000 characters"),
        ({"words": 20}, "from 100 to 10,000"),
        ({"sources": {"search": "web"}}, "one of 'p2pclaw', 'literature'"),
        ({"sources": {"folder": "nowhere"}}, "line \\d+: .*is not a folder"),
        ({"sources": {"folder": "."}}, "holds no PDF"),
    ],
)
def test_a_mistake_is_named(changes, message):
    with pytest.raises(InputError, match=message):
        plan_of(**changes)


def test_a_judge_may_not_be_kin_to_a_reviewer_either():
    arms = [*PAIR, {"better": {"like": "tribunal", "draft_of": "tribunal", "reviewers": "strong"}}]
    seats = dict(plan_of(arms=arms).arms)["better"].seats
    assert seats == {"researcher": AUTHOR} | dict.fromkeys(STANDARD.lens_names, STRONG)
    with pytest.raises(InputError, match="same family as local/llama-70b"):
        plan_of(arms=arms, models={"usual": AUTHOR, "strong": "local/llama-70b"})


def test_questions_and_a_rubric_may_be_files_and_what_changes_a_paper_changes_its_trial():
    def keys(**changes):
        return {it.key for it in plan_of(**changes).trials}

    usual = keys(tasks=["Why is it so?"])
    Path("study/mine.yaml").write_text("- And why not?\n- Why is\n  it so?\n")
    Path("study/venue.yaml").write_text("accept_mean: 7")
    assert usual < keys(tasks="mine.yaml")
    assert keys(tasks=["Why is it so?"], judges="people") == usual
    for change in ({"rubric": "venue.yaml"}, {"words": 500}, {"models": STRONG}):
        assert keys(tasks=["Why is it so?"], **change).isdisjoint(usual)


@pytest.mark.parametrize(
    ("judge", "author", "related"),
    [
        ("openai/o3", "openrouter/openai/gpt-6.1-sol", True),
        ("anthropic/claude-opus-5", "claude/sonnet", True),
        ("google/gemini-3.8-flash", "local/gemma3:27b", True),
        ("local/DeepSeek-R1-Distill-Qwen-7B", "local/qwen2.5-0.5b", True),
        ("local/falcon-40b", "local/Falcon3-7B", True),
        ("local/mixtral", "local/Ministral-8B", True),
        ("local/falcon-40b", "local/olmo-2", False),
        ("local/dolphin-7b", "local/phi-4", False),
        ("ollama/mistral", "ollama/llama3", False),
        ("openrouter/x-ai/grok-4.7", "openrouter/anthropic/claude-sonnet-5.5", False),
    ],
)
def test_families(judge, author, related):
    assert bool(kin([judge], [author])) == related


def blinded(text, question="Do hedgerows help bees?", title="Bees"):
    paper = f"# {title}\n\n## Results\n\n{text}\n\n## Limitations\n\nThe farms were few."
    found = without_traces(paper, question, "", STANDARD.lens_names).text
    head, _, rest = found.partition("\n\n## Results\n\n")
    assert rest.endswith("## Limitations\n\nThe farms were few.")
    return head if title != "Bees" else rest.partition("## Limitations")[0].strip()


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("As the reviewers noted, counts vary [1].", "Counts vary [1]."),
        ("In this revised version, counts vary.", "Counts vary."),
        ("In response to feedback, we count twice.", "We count twice."),
        ("Counts vary, as the domain expert pointed out.", "Counts vary."),
        ("Counts vary (addressing P3 and P4) by day (n = 12).", "Counts vary by day (n = 12)."),
        ("Counts vary. Reviewer 2 doubted it. Rain matters.", "Counts vary. Rain matters."),
        ("We thank Dr Lee et al. and two anonymous referees. Rain matters.", "Rain matters."),
        ("An earlier draft said more. We have toned down the claim.", ""),
        ("Rain matters.\n\n### Changelog\n- Fixed the claim.\n\nAdded a source.", "Rain matters."),
        ("Rain matters.\n\n**Response to Reviewers:** all is mended.", "Rain matters."),
        ("Rain matters. Changes made: a hedge. A source too.", "Rain matters."),
        ("- Rain matters.\n- P2: reworded.", "- Rain matters."),
        ("My self-review found a gap. Rain matters.", "Rain matters."),
    ],
)
def test_traces_go_and_claims_stay(text, left):
    assert blinded(text) == left


@pytest.mark.parametrize(
    "text",
    [
        "A systematic review found more bees [2].  Peer-reviewed studies agree (p < 0.05).",
        "The p53 gene, and a PM2.5 count, are beside the point. A skeptical reader may differ.",
        "Bees change in response to feedback from flowers, and the agency revised its estimate.",
        "Changes made to field margins last for years.\n\n| a | b |\n|---|---|\n| 1 | 2 |",
    ],
)
def test_ordinary_prose_is_untouched(text):
    assert blinded(text) == text


@pytest.mark.parametrize("title", ["Wasps (Revised)", "Wasps: Version 2", "Revised: Wasps"])
def test_a_title_does_not_show_its_edition(title):
    assert blinded("Rain matters.", title=title) == "# Wasps"


def test_a_paper_about_reviewers_keeps_its_subject_and_references_are_left_alone():
    text = "Reviewers tire by the tenth paper."
    assert blinded(f"{text} We thank the reviewers.", "Is peer review fair?") == text
    paper = "# Bees\n\n## Results\n\nRain [1].\n\n## References\n\n[1] Lee. Referees in the rain."
    assert without_traces(paper, "Why bees?", "", ()) == (paper, 0)
