"""`tribunal export` and `tribunal schema`."""

import sys
from pathlib import Path

import click

from tribunal.actions.action import OPERATORS
from tribunal.actions.records.bundles import overtaken
from tribunal.actions.records.export import FORMATS, Export, Format, export_run
from tribunal.actions.records.procedures import PROCEDURES, schema_of
from tribunal.cli.context import acting, pairs
from tribunal.cli.output import field, print_json, printable, say
from tribunal.errors import InputError
from tribunal.intake.output import write_file
from tribunal.intake.protected import note_input


@click.command()
@click.argument("run_id", metavar="RUN")
@click.option(
    "--format",
    "form",
    type=click.Choice(FORMATS),
    help="By default ledger, or html if --out ends in .html.",
)
@click.option("--out", type=click.Path(path_type=Path), help="The file. Without it, stdout.")
@click.option("--openings", is_flag=True, help="Include protected facts and confidential exhibits.")
@click.option(
    "--set", "fields", metavar="FIELD=VALUE", multiple=True, help="A field of the notice."
)
@click.option(
    "--from",
    "package",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A period's package to take it from, in place of the store.",
)
def export(
    run_id: str,
    form: Format | None,
    out: Path | None,
    openings: bool,
    fields: tuple[str, ...],
    package: Path | None,
) -> None:
    """Write a run's record.

    \b
    ledger      the events, as a JSON array
    bundle      the ledger with the log's signature and proofs, for an auditor
    html        one page that a person can read, and that checks itself
    notice      the letter, as text, or as a PDF if --out ends in .pdf
    notice-pdf  the letter as a PDF, whatever the file is called
    dsa         a statement for the DSA Transparency Database
    """
    suffix = out.suffix.lower() if out else ""
    form = "notice-pdf" if (form, suffix) == ("notice", ".pdf") else form
    if suffix in (".doc", ".docx") or (suffix == ".pdf" and form != "notice-pdf"):
        raise InputError(
            f"{out}: that format is not written. Use .txt, .html or .json, "
            "or .pdf with --format notice."
        )
    if form == "notice-pdf" and out is None and sys.stdout.isatty():
        raise InputError("A PDF cannot be shown here. Name a file with --out.")
    form = form or ("html" if suffix in (".html", ".htm") else "bundle" if package else "ledger")
    if package and (openings or fields):
        raise InputError(
            "--from takes a record as the package has it, with no --openings or --set."
        )
    if package:
        from tribunal.actions.records.period.taking import take_hearing

        note_input(package)
        data, warning = take_hearing(package, run_id, form)
    else:
        installation, caller = acting(OPERATORS)
        request = Export(run_id, form, openings, pairs("--set", fields))
        data = export_run(installation, caller, request).content
        warning = overtaken(installation, run_id)
    if warning:
        field("Warning", warning, "yellow", err=True)
    if out is None:
        click.echo(printable(data.decode()) if sys.stdout.isatty() else data, nl=False)
    else:
        write_file(out, data)
        say(f"Wrote {out}", err=True)


@click.command()
@click.argument("procedure", type=click.Choice(sorted(PROCEDURES)), default="decide")
def schema(procedure: str) -> None:
    """Print the JSON Schema of a procedure's ledgers."""
    print_json(schema_of(procedure))
