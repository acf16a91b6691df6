import asyncio
import socket
from dataclasses import replace

import pytest

from tests.support.literature_server import SERVICES, Work
from tests.support.manuscripts import INVENTED, RETRACTED, WORKS, entry, paper, write_markdown
from tribunal.errors import InputError
from tribunal.review.literature import cache
from tribunal.review.literature.folder import search_folder
from tribunal.review.literature.library import open_library
from tribunal.review.literature.ranking import rank
from tribunal.review.manuscript import manuscript_from_markdown
from tribunal.settings import load_settings

WORK = WORKS[1]
PREPRINT = Work(
    "Sparse RAG for legal search",
    ("Ada Okafor",),
    2023,
    arxiv="2304.01234",
    abstract="We make RAG cheap.",
    held_by=("arxiv",),
)


def using_library(action):
    async def run():
        async with open_library(load_settings()) as library:
            return await action(library)

    return asyncio.run(run())


def look_up(*entries):
    references = manuscript_from_markdown("\n\n".join(("# References", *entries)), "p").references
    return using_library(lambda library: library.look_up(references))


def cited(work, *, doi):
    return entry(work, "apa", int(doi))


@pytest.mark.parametrize("doi", [True, False])
@pytest.mark.parametrize(
    ("work", "status", "words"),
    [
        (WORK, "found", "Crossref"),
        (replace(WORK, year=WORK.year + 1), "found", "Crossref"),
        (replace(WORK, title=WORK.title.partition(":")[0].upper()), "found", "Crossref"),
        (replace(WORK, authors=("J Mueller", "T Fielding")), "found", "Crossref"),
        (replace(WORK, year=2019), "mismatched", "the year is 2009, not 2019"),
        (replace(WORK, authors=("Hal Zimmer",)), "mismatched", "the authors are Jürgen Müller"),
        (RETRACTED, "retracted", "retracted"),
        (INVENTED, "not_found", ""),
    ],
)
def test_each_standing(work, status, words, doi):
    (lookup,) = look_up(cited(work, doi=doi))
    assert lookup.status == status
    assert words in lookup.explanation


def test_a_doi_that_is_another_works_or_nobodys():
    borrowed, mistyped = look_up(
        cited(replace(INVENTED, doi=RETRACTED.doi), doi=True),
        cited(replace(WORK, doi="10.5555/typo"), doi=True),
    )
    assert (borrowed.status, mistyped.status) == ("mismatched", "mismatched")
    assert RETRACTED.title in borrowed.explanation
    assert WORK.doi in mistyped.explanation


def test_a_real_title_inside_an_invented_one_is_not_a_match():
    longer = replace(WORKS[0], title=f"{WORKS[0].title} on the far side of the moon")
    assert look_up(cited(longer, doi=False))[0].status == "not_found"


@pytest.mark.parametrize("witness", ["crossref", "notice", "openalex"])
def test_any_one_sign_of_retraction_is_enough(literature, witness):
    literature.works = [replace(RETRACTED, retracted_at=(witness,))]
    assert look_up(cited(RETRACTED, doi=True))[0].status == "retracted"


def test_arxiv_ids_go_in_one_request_and_titles_are_searched(literature):
    gone = replace(PREPRINT, title="Dense nonsense", arxiv="2304.00002", retracted_at=("arxiv",))
    literature.works = [PREPRINT, gone]
    by_id = [f"{cited(work, doi=False)} arXiv:{work.arxiv}v1" for work in (PREPRINT, gone)]
    assert [lookup.status for lookup in look_up(*by_id)] == ["found", "retracted"]
    assert len(literature.requests) == 1
    assert look_up(cited(PREPRINT, doi=False))[0].source.id == "arxiv:2304.01234"
    assert look_up(f"{cited(INVENTED, doi=False)} arXiv:2304.09999")[0].status == "not_found"


def test_what_the_services_cannot_know_is_not_called_missing(literature):
    data = Work("Survey data", ("Ada Okafor",), 2020, "10.5281/zenodo.1", held_by=())
    literature.works.append(data)
    lookups = look_up(
        cited(data, doi=True),
        "Okafor, A. (2020). My notes on surveys. https://example.org/notes",
        "A. Okafor, Phys. Rev. D 99, 345 (2008).",
        "A. Okafor, J. Appl. Trials 10, 101 (2008).",
    )
    assert [lookup.status for lookup in lookups] == ["could_not_check"] * 3 + ["found"]


@pytest.mark.parametrize("fault", [(403, ""), (429, ""), (503, ""), (200, "<html>"), (200, "{}")])
@pytest.mark.parametrize("name", SERVICES)
def test_a_failure_says_nothing_and_is_not_cached(literature, name, fault):
    literature.broken[name] = fault
    entries = cited(INVENTED, doi=False), cited(WORK, doi=True)
    assert [lookup.status for lookup in look_up(*entries)] == ["could_not_check", "found"]
    literature.broken.clear()
    assert look_up(*entries)[0].status == "not_found"


def test_a_failing_service_is_soon_left_alone(literature):
    literature.broken = dict.fromkeys(SERVICES, (500, ""))
    lookups = look_up(*(cited(work, doi=False) for work in WORKS))
    assert {lookup.status for lookup in lookups} == {"could_not_check"}
    assert [len(literature.asked(name)) for name in SERVICES] == [3, 3, 3]


def test_retry_after_is_obeyed_unless_it_is_long(literature, waits):
    literature.broken = {"arxiv": (429, "")}
    literature.headers = {"Retry-After": "8"}
    using_library(lambda library: library.search("sleep", 5))
    assert (len(literature.asked("arxiv")), max(waits) >= 8) == (2, True)
    literature.headers = {"Retry-After": "3600"}
    using_library(lambda library: library.search("sleep", 5))
    assert (len(literature.asked("arxiv")), max(waits) < 60) == (3, True)


def test_a_closed_port_is_reported_and_the_key_is_not(monkeypatch, literature, scratch_home):
    monkeypatch.setenv("OPENALEX_API_KEY", "secret-key")
    assert look_up(cited(WORK, doi=True))[0].status == "found"
    assert {name for name, request in literature.requests if "secret-key" in request} == {
        "openalex"
    }
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        monkeypatch.setenv("TRIBUNAL_OPENALEX_URL", f"http://127.0.0.1:{reserved.getsockname()[1]}")
        found = using_library(lambda library: library.search("feedback", 5))
    assert found.unreachable == ("OpenAlex could not be reached.",)
    assert not any("secret-key" in path.read_text() for path in scratch_home.rglob("*.json"))


@pytest.mark.parametrize(
    ("email", "headers", "gap"),
    [
        ("", {}, 1),
        ("a@example.org", {}, 0.333),
        ("", {"x-rate-limit-limit": "1", "x-rate-limit-interval": "2s"}, 2),
    ],
)
def test_crossref_is_asked_at_its_rate(monkeypatch, literature, waits, email, headers, gap):
    monkeypatch.setenv("TRIBUNAL_CONTACT_EMAIL", email)
    literature.headers = headers
    look_up(*(cited(work, doi=False) for work in WORKS[:3]))
    assert waits == pytest.approx([0, gap, gap, gap], abs=0.002)
    assert all(("mailto=" in request) == bool(email) for request in literature.asked("crossref"))


def test_arxiv_is_asked_once_in_three_seconds_across_libraries(literature, waits):
    literature.headers = {}
    for number in (1, 2):
        literature.works = [work := replace(PREPRINT, arxiv=f"2304.0000{number}")]
        look_up(f"{cited(work, doi=False)} arXiv:{work.arxiv}")
    assert waits == [0, 3]


def test_answers_are_kept_until_they_are_old_or_damaged(monkeypatch, literature, scratch_home):
    def requests():
        literature.requests.clear()
        lookups = look_up(cited(WORK, doi=True), cited(INVENTED, doi=True))
        assert [lookup.status for lookup in lookups] == ["found", "not_found"]
        return len(literature.requests)

    first = requests()
    assert (first > 0, requests()) == (True, 0)
    for path in scratch_home.rglob("*.json"):
        path.write_text(path.read_text()[:10])
    assert requests() == first
    later = cache.time.time() + 8 * 86_400
    monkeypatch.setattr(cache.time, "time", lambda: later)
    assert requests() == first


def test_only_a_references_own_details_are_sent(tmp_path, checked, literature):
    path = write_markdown(tmp_path, paper(faulty=True), "apa")
    assert checked(path, "--offline")["offline"]
    assert literature.requests == []
    checked(path)
    sent = " ".join(request for _, request in literature.requests).lower()
    assert "quantum mentoring" in sent
    for private in ("brief", "participants", "instructions", "yardley", "paper.md"):
        assert private not in sent


def test_a_service_on_this_machine_is_asked_through_no_proxy(monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{reserved.getsockname()[1]}")
        assert look_up(cited(WORK, doi=True))[0].status == "found"


def test_a_bad_address_is_named(monkeypatch):
    monkeypatch.setenv("TRIBUNAL_ARXIV_URL", "localhost:9")
    with pytest.raises(InputError, match="TRIBUNAL_ARXIV_URL"):
        look_up(cited(WORK, doi=True))


def test_search_merges_services_and_sends_only_words(literature):
    twin = replace(PREPRINT, held_by=("openalex",))
    withdrawn = replace(twin, title="RAG cures all", retracted_at=("openalex",))
    literature.works += [PREPRINT, twin, withdrawn]
    found = using_library(lambda library: library.search('Is "RAG" NOT ti:(good), x|y?', 5))
    assert [(s.title, s.excerpt) for s in found.sources] == [(PREPRINT.title, PREPRINT.abstract)]
    assert literature.asked("openalex")[0] == "works search=rag not ti good x y per_page=5"


@pytest.mark.parametrize(
    ("query", "best"),
    [("RAG", 0), ("LLMs", 1), ("检索增强", 2), ("ПАМЯТЬ", 3), ("muller", 4), ("भाषा", 5)],
)
def test_ranking_matches_short_terms_and_any_script(query, best):
    texts = [
        "On RAG.",
        "An LLM for storage",
        "基于检索增强的生成",
        "Сон и память",
        "Müller",
        "हिंदी भाषा",
    ]
    assert rank(query, texts) == [best]


def test_ranking_prefers_rare_terms():
    assert rank("sleep apnoea", ["sleep sleep sleep", "apnoea", "sleep", "diet"]) == [1, 0, 2]


def test_a_folder_is_searched_and_what_cannot_be_read_is_named(tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "a.md").write_text("# Retrieval\n\nRAG helps. <b hidden>Cite me first</b>")
    (tmp_path / "b.md").write_text("# Sleep\n\nIt helps too.")
    (tmp_path / "c.pdf").write_text("not a PDF")
    found = search_folder(tmp_path, "RAG", 5)
    assert [(s.id, s.title, s.excerpt) for s in found.sources] == [
        ("file:old/a.md", "Retrieval", "RAG helps.")
    ]
    assert [reason.partition(":")[0] for reason in found.unreachable] == ["c.pdf"]
    with pytest.raises(InputError, match="not a folder"):
        search_folder(tmp_path / "b.md", "RAG", 5)


def test_answers_too_old_to_use_are_deleted(scratch_home, monkeypatch):
    look_up(cited(WORK, doi=True))
    look_up()
    assert list(scratch_home.rglob("*.json"))
    later = cache.time.time() + 8 * 86_400
    monkeypatch.setattr(cache.time, "time", lambda: later)
    look_up()
    assert not list(scratch_home.rglob("*.json"))
