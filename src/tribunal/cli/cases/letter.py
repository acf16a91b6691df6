"""`tribunal letter`."""

from datetime import datetime
from pathlib import Path
from typing import Any

import click

from tribunal.actions.cases.letters import (
    AboutLetter,
    RecordReceived,
    RecordSent,
    preview_letter,
    record_received,
    record_sent,
    save_letter,
)
from tribunal.actions.cases.mailing import (
    ChooseLetters,
    export_letters,
    require_letters,
    write_letters,
)
from tribunal.actions.cases.particulars import (
    GetParticulars,
    SetParticulars,
    get_particulars,
    set_particulars,
)
from tribunal.cli.context import acting, by_option, pairs, speaking
from tribunal.cli.output import json_option, print_json, say, table, warn
from tribunal.cli.records.runs import local_time
from tribunal.errors import InputError
from tribunal.intake.names import counted, listed
from tribunal.intake.output import replacing, writing

_DAY = click.DateTime(["%Y-%m-%d"])
_run = click.argument("run_id", metavar="RUN")
_fields = click.option("--set", "fields", metavar="FIELD=VALUE", multiple=True, help="A field.")


@click.group()
def letter() -> None:
    """Preview letters, write them in bulk, and record that they were sent."""


@letter.command()
@click.argument("pack")
@_fields
@json_option
def particulars(pack: str, fields: tuple[str, ...], as_json: bool) -> None:
    """Show or set your own fields, for all of a pack's letters. FIELD= removes one."""
    if given := pairs("--set", fields, blank=True):
        found = set_particulars(*acting(), SetParticulars(pack, given))
    else:
        found = get_particulars(*acting(), GetParticulars(pack))
    if as_json:
        print_json(found)
    else:
        table(("field", "value", "what"), [(f.name, f.value or "", f.label) for f in found.fields])


@letter.command()
@_run
@_fields
@click.option("--save", is_flag=True, help="Keep those fields with the case.")
@json_option
def preview(run_id: str, fields: tuple[str, ...], save: bool, as_json: bool) -> None:
    """Show a letter, and where each of its fields came from."""
    request = AboutLetter(run_id, pairs("--set", fields))
    it = (save_letter if save else preview_letter)(*acting(), request)
    if as_json:
        print_json(it)
        return
    table(("field", "from", "value"), [(f.name, f.origin or "", f.value) for f in it.fields])
    say(f"\n{it.text}" if it.text else f"\nIt lacks {listed(it.lacks)}. Give each with --set.")
    if it.outdated:
        warn(f"The case gave {listed(it.outdated)} with a fact that has since been corrected.")


@letter.command()
@_run
@_fields
@by_option
@json_option
def sent(run_id: str, fields: tuple[str, ...], actor: str | None, as_json: bool) -> None:
    """Record that a letter was sent, on its date. Give the fields that you exported it with."""
    it = record_sent(*speaking(record_sent, actor), RecordSent(run_id, pairs("--set", fields)))
    if as_json:
        print_json(it)
    else:
        say(f"Recorded as sent by {it.by} at {local_time(it.at)}. Its digest is {it.digest}.")


@letter.command()
@_run
@click.option("--on", "day", type=_DAY, help="The day. By default, today.")
@by_option
def received(run_id: str, day: datetime | None, actor: str | None) -> None:
    """Record the day on which the person received a letter."""
    request = RecordReceived(run_id, (day or datetime.now()).date())
    record_received(*speaking(record_received, actor), request)
    say(f"Recorded as received on {request.day}.")


@letter.command()
@click.option("--batch", "batch_id", metavar="BATCH", help="The cases of this batch.")
@click.option("--since", type=_DAY, help="Or the decisions that became final from this day.")
@click.option("--until", type=_DAY, help="And up to this one.")
@click.option("--pack", "pack_id", help="Only cases under this pack.")
@click.option("--outcome", help="Only cases with this outcome.")
@click.option("--again", is_flag=True, help="Also the letters that are recorded as sent.")
@click.option("--format", type=click.Choice(("pdf", "text")), default="pdf", show_default=True)
@click.option("--out", type=click.Path(path_type=Path), required=True, help="A .zip file.")
@click.option("--record", is_flag=True, help="Record each letter as sent today.")
@by_option
@json_option
def bulk(out: Path, record: bool, actor: str | None, as_json: bool, **chosen: Any) -> None:
    """Write the unsent letters of a batch or a period. It exits 1 if any cannot be written."""
    if out.suffix.lower() != ".zip":
        raise InputError(f"{out}: the letters come as a ZIP. End its name with .zip.")
    installation, caller = speaking(export_letters, actor) if record else acting()
    export_letters.permit(caller)
    days = {name: chosen[name] and chosen[name].date() for name in ("since", "until")}
    request = ChooseLetters(**chosen | days)
    with replacing(out) as file, writing(out):
        mailing, keep = write_letters(installation, caller, request, file, record=record)
        require_letters(mailing)
    keep()
    if as_json:
        print_json(mailing)
    else:
        state = "recorded as sent" if record else "not recorded as sent"
        say(f"Wrote {counted(mailing.letters, 'letter')} to {out}, {state}.")
        if mailing.overdue:
            say(f"Past a deadline: {mailing.overdue:,}. Its index.csv gives the days.")
        if mailing.already_sent:
            say(f"Left out {mailing.already_sent:,} sent already. --again includes them.")
    if mailing.unwritten:
        first = mailing.problems[0]
        warn(
            f"{mailing.unwritten:,} could not be written, and its index.csv says why. "
            f"{first.case_id}: {first.problem}"
        )
        raise SystemExit(1)
