"""`tribunal study analyze`, on a published table and on tables as people save them."""

import json
from pathlib import Path

import openpyxl
import pytest

from tests.support import needs
from tribunal.actions.studies.report import analyze_table
from tribunal.errors import InputError
from tribunal.study.stats import score_table

HEADER = ("task", "seed", "arm", "score")
ROWS = [
    ("T1", 0, "gpt-4", 3.125),
    ("T1", 0, "gpt-4-self_refine", 4.5),
    ("T2", 0, "gpt-4", 2),
    ("T2", 0, "gpt-4-self_refine", 2.25),
]
KEY = "gpt-4-self_refine-gpt-4:score"
CLEAN = "".join(",".join(map(str, row)) + "\n" for row in (HEADER, *ROWS))


def saved(text, name="scores.csv", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return Path(name)


def strict(text):
    return json.loads(text, parse_constant=pytest.fail)


def test_the_published_ablation_is_reproduced(tribunal):
    expected = json.loads(needs.shared("data/upstream/ablation-h1.expected.json").read_text())
    names = dict.fromkeys(key.partition(":")[0] for key in expected["contrasts"])
    options = [part for name in names for part in ("--contrast", name)]
    table = needs.shared("data/upstream/ablation-h1.csv")
    got = strict(tribunal("study", "analyze", table, *options, "--json").stdout)
    assert got["rows"] == expected["rows"]
    for arm, metrics in expected["arms"].items():
        for metric, figures in metrics.items():
            ours = got["arms"][arm][metric]
            assert {k: ours[k] for k in figures["recomputed"]} == pytest.approx(
                figures["recomputed"]
            )
            assert {k: round(ours[k], 3) for k in figures["published"]} == figures["published"]
    tolerance = expected["ci95_tolerance"]
    for key, figures in expected["contrasts"].items():
        ours, published, exact = got["contrasts"][key], figures["published"], figures["recomputed"]
        for name in ("mean_diff", "nonzero_pairs", "wilcoxon_statistic", "wilcoxon_p"):
            assert ours[name] == pytest.approx(exact[name]), (key, name)
        assert ours["n_pairs"] == published["n_pairs"]
        assert round(ours["mean_diff"], 3) == published["mean_diff"]
        assert round(ours["wilcoxon_p"], 4) == published["wilcoxon_p"]
        assert ours["ci95"] == pytest.approx(published["ci95"], abs=tolerance), key
        tasks = exact["by_task"]
        assert ours["by_task"]["ci95"] == pytest.approx(tasks["ci95_limit"], abs=tolerance), key
        assert ours["by_task"]["paired_t_p"] == pytest.approx(tasks["paired_t_p"])


def test_a_tiny_table_gives_strict_json_and_both_reports(tribunal):
    lines = zip(CLEAN.split(), ("tokens,remark", "9,a", "90,b", "11,", "70,d"), strict=True)
    table = saved("".join(f"{line},{more}\n" for line, more in lines))
    done = tribunal("study", "analyze", table, "--json", "--report", "r.md", "--report", "r.html")
    it = strict(done.stdout)["contrasts"][KEY]
    assert (it["mean_diff"], it["ci95"], it["wilcoxon_p"]) == (0.8125, None, None)
    assert "Not read as scores: 'remark'" in done.stderr
    for report in (Path("r.md"), Path("r.html")):
        assert "Exploratory: no hypothesis was registered" in report.read_text()
        assert "tokens a run" in report.read_text()


def test_the_terminal_shows_a_piped_table(tribunal):
    contrasts = ("--contrast", "gpt-4-gpt-4-self_refine", "gpt-4-self_refine vs gpt-4")
    options = (*contrasts, "--correlate", "score", "Score")
    shown = tribunal("study", "analyze", "/dev/stdin", *options, input=CLEAN).stdout
    for text in (KEY, "+0.812", "\N{MINUS SIGN}0.812", "2.56 (2)", "Spearman, score~score"):
        assert text in shown


def test_a_report_of_no_known_kind_is_refused_before_any_work(tribunal):
    done = tribunal("study", "analyze", "absent.csv", "--report", "r.pdf", code=2)
    assert "End its name with .html or .md" in done.stderr


def workbook():
    book = openpyxl.Workbook()
    for row in (("Results",), (), HEADER, *ROWS):
        book.active.append(row)
    book.save("scores.xlsx")
    return Path("scores.xlsx")


FORMS = {
    "workbook": workbook,
    "JSON Lines": lambda: saved(
        "\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in ROWS)
    ),
    "German Excel": lambda: saved(CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r\n")),
    "UTF-16 tabs": lambda: saved(CLEAN.replace(",", "\t"), encoding="utf-16"),
    "padded": lambda: saved(CLEAN.replace(",", " , ").replace("task", "Task") + ",,,\n"),
    "a seed as a float": lambda: saved(CLEAN.replace(",0,gpt-4,", ",0.0,gpt-4,")),
    "no seeds": lambda: saved(CLEAN.replace(",0,", ",").replace("seed,", "")),
    "row numbers": lambda: saved(
        "".join(f"{n or 'Unnamed: 0'},{line}\n" for n, line in enumerate(CLEAN.split()))
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_result(form):
    clean, other = analyze_table(saved(CLEAN)), analyze_table(FORMS[form]())
    assert other.contrasts[KEY].mean_diff == 0.8125
    assert (other.arms, other.contrasts) == (clean.arms, clean.contrasts)


def column(*cells, delimiter=",", **options):
    rows = [("task", "arm", "m"), *((f"T{n}", "a", cell) for n, cell in enumerate(cells))]
    return analyze_table(saved("\n".join(map(delimiter.join, rows))), **options).arms["a"]["m"]


@pytest.mark.parametrize(
    ("cells", "mean", "blank"),
    [
        (("1", "", "NA", "nan", "NaN", "null", "3"), 2, 5),
        (("TRUE", "no", "1", "False"), 0.5, 0),
        (("80%", "90%"), 0.85, 0),
        (("3.125", "4.375"), 3.75, 0),
        (("1e-3", "-1E-3"), 0, 0),
    ],
)
def test_scores_as_people_write_them(cells, mean, blank):
    it = column(*cells)
    assert (it.mean, it.blank) == (pytest.approx(mean), blank)


def test_a_point_that_may_part_thousands_is_not_guessed():
    with pytest.raises(InputError, match=r"line 2, column 'm': '1\.822' is ambiguous"):
        column("1.822", "950", delimiter=";")
    assert column("1.822", "950", delimiter=";", decimal_mark=",").mean == 1386


def test_columns_can_be_mapped_and_chosen():
    table = saved("item,system,id,f1\nq1,x,1,0.5\nq1,y,oops,0.75\n")
    it = analyze_table(table, ["Y-X"], metrics=["F1"], mapped={"task": "item", "arm": "system"})
    assert {key: c.mean_diff for key, c in it.contrasts.items()} == {"y-x:f1": 0.25}


HYPHENS = "task,arm,m\n" + "".join(f"t,{arm},1\n" for arm in ("a", "a-b", "b-c", "c"))


def test_vs_settles_which_hyphen_is_the_minus():
    (it,) = analyze_table(saved(HYPHENS), ["a-b vs c"]).contrasts.values()
    assert (it.a, it.b) == ("a-b", "c")


@pytest.mark.parametrize(
    ("text", "contrasts", "message"),
    [
        (
            CLEAN + "T1,0,gpt-4,9\n",
            [],
            r"line 6: task 'T1', seed '0', arm 'gpt-4' is a dup.*line 2",
        ),
        (CLEAN.replace("4.5", "4.5x"), [], r"line 3, column 'score': '4.5x' is not a number"),
        (CLEAN.replace("4.5", "inf"), [], r"line 3, column 'score': 'inf' is not a number"),
        (CLEAN.replace("4.5", "4,5"), [], r"line 3: 5 cells under 4 headers"),
        (CLEAN.replace("T2,0,gpt-4,", "T2,,gpt-4,"), [], r"line 4: the seed is blank"),
        (CLEAN.replace("T2,0,gpt-4,", "T2,0,GPT-4,"), [], r"line 4: the arm 'GPT-4' is 'gpt-4'"),
        (CLEAN.replace("T2,0,gpt-4,", "T2,0,\uff47pt-4.,"), [], r"line 4: .* Spell it one way"),
        (CLEAN.replace("arm", "system"), [], r"no column for 'arm'.*--column arm=HEADER"),
        ("task,seed,arm,score\n", [], r"no rows below the header"),
        ("task,arm,remark\nt,a,fine\n", [], r"no column of scores. These hold none: 'remark'"),
        ("task,arm,m,m\nt,a,1,2\n", [], r"two columns are called 'm'"),
        (CLEAN, ["gpt-4-gpt4"], r"no arm 'gpt4'. Did you mean 'gpt-4'"),
        (CLEAN, ["gpt-4-gpt-4"], r"an arm with itself"),
        (HYPHENS, ["a-b-c"], r"ambiguous. Write 'a vs b-c' or 'a-b vs c'"),
        (HYPHENS, ["a vs b-c", "a-b vs c"], r"both be called 'a-b-c:m'"),
        ("task,arm,m\n" + "".join(f"t,a{n},1\n" for n in range(101)), [], r"5,050 comparisons"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_bad_table_or_contrast_is_refused_with_its_place(text, contrasts, message):
    with pytest.raises(InputError, match=message):
        analyze_table(saved(text), contrasts)


def test_a_table_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(score_table, "MAX_ROWS", 3)
    with pytest.raises(InputError, match="past the limit of 3 rows"):
        analyze_table(saved(CLEAN))
