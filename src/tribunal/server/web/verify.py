"""The verify pages."""

from fastapi import FastAPI

from tribunal.server.site import Site


def add_verify(app: FastAPI, site: Site) -> None:
    pass
