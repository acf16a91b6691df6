"""The papers pages."""

from fastapi import FastAPI

from tribunal.server.site import Site


def add_papers(app: FastAPI, site: Site) -> None:
    pass
