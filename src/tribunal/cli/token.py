"""`tribunal token`."""

from datetime import datetime
from typing import Any

import click

from tribunal.actions.access import ROLES, local_caller
from tribunal.actions.catalog import perform
from tribunal.actions.catalog.credentials import LINK_HOURS, Credential, Credentials, NewCredential
from tribunal.actions.records import find_named
from tribunal.cli.context import open_court
from tribunal.cli.output import json_option, print_json, say, table


def _perform(name: str, /, **arguments: object) -> Any:
    court = open_court()
    return perform(court, local_caller(court), name, arguments)


def _show(issued: NewCredential, as_json: bool) -> None:
    if as_json:
        print_json(issued)
        return
    say(issued.token)
    say(f"It is shown once. On the server's address, its link is {issued.path}", err=True)
    say(f"To end it: tribunal token revoke {issued.id}", err=True)


@click.group()
def token() -> None:
    """Issue, list and revoke the credentials of the service."""


@token.command()
@click.argument("name")
@click.option("--role", type=click.Choice(ROLES), required=True)
@click.option("--title", default="", help="The capacity in which the holder signs.")
@click.option("--hours", type=int, help="How long it lasts. Without this, until it is revoked.")
@json_option
def create(name: str, role: str, title: str, hours: int | None, as_json: bool) -> None:
    """Issue a token. NAME goes on every record that its holder makes."""
    _show(_perform("issue_token", name=name, role=role, title=title, hours=hours), as_json)


@token.command()
@click.argument("run_id", metavar="RUN")
@click.option("--for", "name", default="an auditor", help="Whom it is for.")
@click.option("--hours", type=int, default=LINK_HOURS, show_default=True, help="How long it lasts.")
@json_option
def link(run_id: str, name: str, hours: int, as_json: bool) -> None:
    """Issue a read-only link that opens one record."""
    run = find_named(open_court(), run_id).id
    _show(_perform("issue_link", runId=run, name=name, hours=hours), as_json)


@token.command("list")
@json_option
def list_tokens(as_json: bool) -> None:
    """List tokens and links, without their secrets."""
    page: Credentials = _perform("list_tokens")
    found = page.tokens
    while page.next:
        page = _perform("list_tokens", after=page.next)
        found += page.tokens
    if as_json:
        print_json({"tokens": found})
    elif found:
        rows = [(it.id, it.name, it.role, it.run_id or it.title, _standing(it)) for it in found]
        table(("id", "name", "role", "title or run", "standing"), rows)
    else:
        say("There are none. `tribunal token create NAME --role ROLE` issues one.")


@token.command()
@click.argument("token_id", metavar="ID")
@json_option
def revoke(token_id: str, as_json: bool) -> None:
    """End a token or a link, and every session that it opened."""
    ended = _perform("revoke_token", tokenId=token_id)
    if as_json:
        print_json(ended)
    else:
        say(f"{ended.id}, held by {ended.name}, no longer works.")


def _standing(credential: Credential) -> str:
    if not credential.valid:
        return "revoked" if credential.revoked_at else "expired"
    if credential.expires_at is None:
        return "valid"
    return f"until {datetime.fromtimestamp(credential.expires_at / 1000):%Y-%m-%d %H:%M}"
