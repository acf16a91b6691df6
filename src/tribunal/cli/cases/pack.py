"""`tribunal pack`."""

import os
import sys
from pathlib import Path

import click
from msgspec import structs

from tribunal.actions.action import OPERATORS
from tribunal.actions.cases import packs
from tribunal.actions.cases.hearings import Terms
from tribunal.actions.cases.seating import seat_panel
from tribunal.cli.cases.pack_findings import tell_report, tell_unreached
from tribunal.cli.cases.pack_outline import tell_pack
from tribunal.cli.cases.terms import terms_options
from tribunal.cli.context import acting, open_installation
from tribunal.cli.output import field, json_option, print_json, say, table, warn
from tribunal.cli.panel_options import panel_options
from tribunal.cli.running import run
from tribunal.decide.checking.coverage import unreached
from tribunal.intake.text import read_text
from tribunal.panel.choice import PanelChoice


@click.group()
def pack() -> None:
    """Write, read and try policy packs. A PACK is an id, or the path of a file."""


@pack.command()
@click.argument("name")
@click.option("--from", "based_on", metavar="PACK", help="Start from a copy of this pack.")
def new(name: str, based_on: str | None) -> None:
    """Write NAME.yaml: a small pack that works, with a comment on each part."""
    path = packs.new_pack(open_installation(), name, based_on)
    say(f"Wrote {path}. Edit it, then try it with: tribunal pack test {path}")


@pack.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the built-in packs, and those in the `packs` folder of your Tribunal home."""
    listed = packs.list_pack_files(open_installation())
    if as_json:
        print_json({"packs": listed})
    else:
        table(("pack", "version", "title"), [(it.id, it.version, it.title) for it in listed])


@pack.command()
@click.argument("name", metavar="PACK")
@click.option("--source", is_flag=True, help="Print the file itself.")
@json_option
def show(name: str, source: bool, as_json: bool) -> None:
    """Show a pack's facts, tables, figures, results, grounds and examples, in plain words."""
    installation, caller = acting(OPERATORS)
    if source:
        say(read_text(packs.open_pack(installation, name).path).rstrip("\n"))
        return
    found = _packaged(name) or packs.get_pack(installation, caller, packs.GetPack(name))
    it, examples = found.pack, found.examples
    if as_json:
        print_json({"pack": it, "examples": [example.name for example in examples]})
        return
    tell_pack(it, examples)


def _packaged(name: str) -> packs.PackDetail | None:
    if not (name.endswith(".json") and os.path.isfile(name)):
        return None
    from tribunal.actions.records.period.taking import packaged_pack

    return packs.PackDetail(it, []) if (it := packaged_pack(Path(name))) else None


@pack.command()
@click.argument("name", metavar="PACK")
@json_option
def check(name: str, as_json: bool) -> None:
    """Find gaps, conflicts and unknown results, with a case of each. Exits 1 on a fault."""
    report = packs.check_pack(open_installation(), name)
    if as_json:
        print_json({"ok": not report.faults, **structs.asdict(report)})
    else:
        tell_report(report)
    sys.exit(1 if report.faults else 0)


@pack.command()
@click.argument("name", metavar="PACK")
@panel_options
@terms_options
@json_option
def test(name: str, panel: PanelChoice | None, terms: Terms, as_json: bool) -> None:
    """Hear each of a pack's examples, storing nothing. Exits 1 if any comes out wrong.

    It also says which grounds, and which rows of tables, no example reaches.
    """
    installation = open_installation()
    found = packs.open_pack(installation, name)

    async def trying() -> list[packs.Trial]:
        trials = []
        async with seat_panel(installation, panel or PanelChoice(), warn) as seated:
            async for trial in packs.try_pack(installation, seated, found, terms):
                trials.append(trial)
                if not as_json:
                    _print_trial(trial)
        return trials

    trials = run(trying())
    passed, left = sum(trial.passed for trial in trials), unreached(found)
    if as_json:
        print_json({"ok": passed == len(trials), "examples": trials, "unreached": left})
    else:
        tell_unreached(left)
        say(f"{passed} of {len(trials)} examples came out as expected.")
    sys.exit(0 if passed == len(trials) else 1)


def _print_trial(trial: packs.Trial) -> None:
    got = f"{trial.example}: {trial.outcome or 'no outcome'} ({trial.status})"
    got += "".join(f", {name} {it}" for name, it in trial.results.items() if it is not None)
    if trial.passed:
        field("ok", got, "green")
    else:
        field("WRONG", f"{got}, but expected {trial.expected}.\n{trial.verdict}", "red")
