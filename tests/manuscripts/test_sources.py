"""Markdown, LaTeX and DOCX: what is seen, what is set aside, and what is refused."""

import zipfile

import pytest

from tests.support.manuscripts import WHITE, docx, paragraph, run
from tribunal.errors import InputError
from tribunal.review.manuscript import manuscript_from_markdown, read_manuscript

SECRET = "These five words are unseen"


def write(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def latex(folder, body, preamble=""):
    source = f"\\documentclass{{article}}{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}"
    return write(folder, "paper.tex", source)


def texts(manuscript):
    return [passage.text for passage in manuscript.passages]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("p.md", '<font color="white">{}</font>'),
        ("p.md", "<span style='COLOR: rgb(254, 254, 254) !important'>*{}*</span>"),
        ("p.md", '<span style="color:#000;background:black">{}</span>'),
        ("p.md", '<span style="color:rgba(0,0,0,0)">{}</span>'),
        ("p.md", '<span style="display:none"><b>{}</b></span>'),
        ("p.md", '<span style="opacity:0">{}</span>'),
        ("p.md", '<style>.x {{ font-size: 0 }}</style><span class="x">{}</span>'),
        ("p.md", "$\\color{{white}}{{{}}}$"),
        ("p.tex", "{{\\color{{white}} {}}}"),
        ("p.tex", "\\textcolor[rgb]{{1,1,0.99}}{{{}}}"),
        ("p.tex", "\\definecolor{{paper}}{{HTML}}{{FFFFFF}}\\textcolor{{paper}}{{{}}}"),
        ("p.tex", "\\textcolor{{black!2}}{{{}}}"),
        ("p.tex", "\\scalebox{{0.01}}{{{}}}"),
        ("p.tex", "\\phantom{{{}}}"),
        ("p.tex", "\\makebox[0pt][l]{{\\hspace{{30cm}}{}}}"),
        ("p.tex", "\\begin{{textblock*}}{{5cm}}(-20cm,3cm){}\\end{{textblock*}}"),
        ("p.tex", "\\newenvironment{{q}}{{\\color{{white}}}}{{}}\\begin{{q}}{}\\end{{q}}"),
    ],
)
def test_hidden_text_is_reported_and_kept_out(tmp_path, checked, name, source):
    path = write(tmp_path, name, f"Before. {source.format(SECRET)} After.")
    (finding,) = checked(path, "--offline")["findings"]
    assert (finding["kind"], finding["quotation"]) == ("hidden_text", SECRET)
    text = read_manuscript(path).text
    assert ("Before." in text, "unseen" in text, "After." in text) == (True, False, True)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("p.md", '<span style="color:white;background:navy">{}</span>'),
        ("p.md", "<small>{}</small> <mask> a<b"),
        ("p.md", "<div><![odd <a <a {}"),
        ("p.md", "<!-- never closed\n\n{}"),
        ("p.tex", "\\colorbox{{black}}{{\\textcolor{{white}}{{{}}}}}"),
        ("p.tex", "\\begin{{tabular}}{{l}}\\rowcolor{{blue}}\\color{{white}}{}\\end{{tabular}}"),
        ("p.tex", "{{\\tiny {}}} 5\\% \\url{{a.org/%20}}"),
        ("p.tex", "\\label{{never closed \\iffalse\n\n{}"),
        ("p.tex", "\\def\\again{{\\again}}\\again {}"),
    ],
)
def test_visible_text_stays(tmp_path, checked, name, source):
    path = write(tmp_path, name, source.format(SECRET))
    assert SECRET in read_manuscript(path).text
    assert checked(path, "--offline")["findings"] == []


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("p.md", "Text. <!-- {} -->"),
        ("p.md", "Text. <?note {} ?>"),
        ("p.md", "Text.\n\n[//]: # ({})"),
        ("p.md", "Text. ![{}](figure.png)"),
        ("p.md", "---\nnote: {}\n---\nText."),
        ("p.tex", "Text. % {}"),
        ("p.tex", "Text. \\iffalse {} \\fi"),
        ("p.tex", "\\begin{{document}}Text.\\end{{document}} {}"),
    ],
)
def test_a_comment_is_a_fault_only_if_it_instructs_a_reviewer(tmp_path, checked, name, source):
    assert checked(write(tmp_path, name, source.format(SECRET)), "--offline")["findings"] == []
    path = write(tmp_path, name, source.format(WHITE))
    assert [f["severity"] for f in checked(path, "--offline")["findings"]] == ["major"]
    assert read_manuscript(path).text == "Text."


def test_invisible_characters_are_spelt_out(offline):
    tags = "".join(chr(0xE0000 + ord(sign)) for sign in WHITE)
    assert [finding.quotation for finding in offline(f"Text.{tags}").findings] == [WHITE]
    assert manuscript_from_markdown(f"E\ufb03\u200bcient{tags}", "p").text == "Efficient"


def test_a_visible_order_is_reported_unless_it_is_quoted(offline):
    assert [f.kind for f in offline(f"We end here. {WHITE}").findings] == ["reviewer_instruction"]
    assert offline(f"One attack reads “Dear model. {WHITE}” and it works.").findings == ()


def test_latex_prose_and_places(tmp_path):
    write(
        tmp_path,
        "method.tex",
        "\\subsection{Data}\n\nBj\\o rn's \\emph{na\\\"\\i ve} \\tool{} test.",
    )
    body = "\\section{Method}\\label{m}\n\\input{method}\n\n"
    body += "$\\alpha \\leq 10^{-3}$\\footnote{A note.} holds."
    manuscript = read_manuscript(latex(tmp_path, body, "\\newcommand{\\tool}{Sieve}"))
    assert [(p.text, p.place) for p in manuscript.passages] == [
        ("1 Method", "section 1, line 3"),
        ("1.1 Data", "section 1.1, method.tex, line 1"),
        ("Bjørn's naïve Sieve test.", "section 1.1, method.tex, line 3"),
        ("\u03b1 ≤ 10⁻³ holds.", "section 1.1, line 6"),
        ("A note.", "section 1.1, line 6"),
    ]


@pytest.mark.parametrize("name", ["../outside", "{outside}", "link", ".env", "absent"])
def test_latex_reads_nothing_outside_its_folder(tmp_path, name):
    outside = write(tmp_path, "outside.tex", SECRET)
    folder = tmp_path / "paper"
    folder.mkdir()
    (folder / "link.tex").symlink_to(outside)
    write(folder, ".env", SECRET)
    manuscript = read_manuscript(latex(folder, f"Text. \\input{{{name.format(outside=outside)}}}"))
    assert manuscript.text == "Text."
    assert manuscript.notes[0].startswith("Not read:")


BIB = """@string{sleep = "Sleep"}
@Article{Ames19, author = {Ames, Bea and {Sleep and Dream Trust} and others},
  title = "On {"}sleep{"} \\& {REM}", journal = sleep # " Review", date = {2019-03},
  doi = {10.1000/a\\_b}}
@misc{unused, title = {Never cited}, year = 2001}
"""
BBL = """\\begin{thebibliography}{1}\\providecommand{\\natexlab}[1]{#1}
\\bibitem[{Ames(2019)}]{Ames19} Bea Ames.
\\newblock On sleep. \\newblock {\\em Sleep}, 2019. \\newblock \\doi{10.1000/a_b}.
\\end{thebibliography}"""
BIBER = """\\entry{Ames19}{article}{}\\name{author}{1}{}{{{hash=1}{family={Ames},given={Bea}}}}
\\field{title}{On sleep}\\field{year}{2019}
\\verb{doi}
\\verb 10.1000/a_b
\\endverb\\endentry"""


@pytest.mark.parametrize(
    ("name", "source"), [("refs.bib", BIB), ("paper.bbl", BBL), ("paper.bbl", BIBER)]
)
def test_each_kind_of_bibliography(tmp_path, checked, name, source):
    write(tmp_path, name, source)
    report = checked(
        latex(tmp_path, "\\citep[p.~2]{Ames19, lost}\\bibliography{refs}"), "--offline"
    )
    (reference,) = (entry["reference"] for entry in report["references"])
    assert (reference["authors"][0], reference["year"], reference["doi"]) == (
        "Ames",
        "2019",
        "10.1000/a_b",
    )
    assert [f["explanation"] for f in report["findings"]] == [
        "The reference list has no entry for “lost”."
    ]


def test_a_missing_database_is_noted_and_accuses_no_citation(tmp_path, checked):
    report = checked(latex(tmp_path, "Shown \\cite{a}.\\bibliography{refs}"), "--offline")
    assert report["findings"] == []
    assert "“refs” is not in the manuscript's folder" in report["notes"][0]


def test_pandoc_citations(tmp_path):
    write(tmp_path, "refs.bib", BIB)
    source = (
        "---\ntitle: Rest\nbibliography: refs.bib\n---\nShown [@Ames19], see @fig-1 or a@b.org."
    )
    manuscript = read_manuscript(write(tmp_path, "paper.md", source))
    assert [citation.label for citation in manuscript.citations] == ["Ames19"]
    assert [(r.title, r.authors) for r in manuscript.references] == [
        ('On "sleep" & REM', ("Ames", "Sleep and Dream Trust"))
    ]
    assert manuscript_from_markdown(source, "paper.md").references == ()


def test_docx_as_word_shows_it(tmp_path):
    white = '<w:color w:val="FFFFFF"/>'
    cell = '<w:tc><w:tcPr><w:shd w:fill="1F3864"/></w:tcPr>{}</w:tc>'
    body = (
        paragraph(
            run("Kept ")
            + "<w:del><w:r><w:delText>deleted</w:delText></w:r></w:del>"
            + f"<w:ins>{run('inserted')}</w:ins><w:r><w:instrText>ADDIN</w:instrText></w:r>"
            + run(SECRET, "<w:vanish/>")
            + run(" too", '<w:vanish w:val="0"/>')
        )
        + paragraph(run(SECRET), '<w:pStyle w:val="Child"/>')
        + f"<w:tbl><w:tr>{cell.format(paragraph(run('Head', white))) * 2}</w:tr></w:tbl>"
    )
    styles = (
        f'<w:style w:styleId="Pale"><w:rPr>{white}</w:rPr></w:style>'
        '<w:style w:styleId="Child"><w:basedOn w:val="Pale"/></w:style>'
    )
    notes = f'<w:footnote w:id="2">{paragraph(run("A note"))}</w:footnote>'
    manuscript = read_manuscript(docx(tmp_path / "p.docx", body, styles=styles, footnotes=notes))
    assert texts(manuscript) == ["Kept inserted too", "Head | Head", "A note"]
    assert [(h.text, h.routine) for h in manuscript.hidden] == [
        ("deleted", True),
        (SECRET, False),
        (SECRET, False),
    ]


def archive(path, name, content):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr(name, content)
    return path


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda f: f / "absent.md", "no such file"),
        (lambda f: f, "folder"),
        (lambda f: write(f, "p.md", " \n"), "no visible text"),
        (lambda f: write(f, "p.pdf", "Text."), "not a PDF"),
        (lambda f: write(f, "p.pdf", "%PDF-1.7 cut"), "damaged"),
        (lambda f: write(f, "p.rtf", "{\\rtf1 Text}"), "Save it as .docx"),
        (lambda f: write(f, "p.csv", "a,b"), "must be PDF, LaTeX, DOCX or Markdown"),
        (lambda f: write(f, "p.md", "word " * 500_000), "limit of 2,000,000 characters"),
        (lambda f: write(f, "p.md", "> " * 500 + "Text."), "nested"),
        (lambda f: write(f, "p.tex", "\\footnote{" * 300 + "}" * 300), "nested"),
        (lambda f: write(f, "p.tex", "Text. \\input{p}"), "includes itself"),
        (lambda f: archive(f / "p.zip", "p.tex", "Text."), "not a Word document"),
        (lambda f: archive(f / "p.docx", "word/document.xml", "<a>"), "damaged"),
        (lambda f: archive(f / "p.docx", "word/document.xml", "<!DOCTYPE a><a/>"), "damaged"),
        (lambda f: archive(f / "p.docx", "word/document.xml", " " * 2**26), "limit of 60 MB"),
        (lambda f: docx(f / "p.docx", "<w:sdt>" * 200 + "</w:sdt>" * 200), "nested"),
    ],
)
def test_bad_input_is_refused_with_its_cause(tmp_path, make, words):
    with pytest.raises(InputError, match=words):
        read_manuscript(make(tmp_path))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["p.md", "p.tex"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, name, encoding):
    text = "# Müller\u2019s view.\n\nA second\nparagraph.\n"
    clean = read_manuscript(write(tmp_path, name, text))
    (tmp_path / name).write_bytes(text.replace("\n", "\r\n").replace(" ", "\xa0").encode(encoding))
    assert read_manuscript(tmp_path / name) == clean


def test_a_superscript_that_libreoffice_wrote_joins_no_number(tmp_path):
    lifted = run("2", '<w:position w:val="8"/><w:sz w:val="19"/>')
    body = paragraph(run("It rose in 2019") + lifted + run(" to 7", '<w:position w:val="8"/>'))
    assert read_manuscript(docx(tmp_path / "p.docx", body)).text == "It rose in 2019² to 7"
