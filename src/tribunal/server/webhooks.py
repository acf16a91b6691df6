"""Webhooks."""

from tribunal.server.site import Site


def add_webhooks(site: Site) -> None:
    pass
