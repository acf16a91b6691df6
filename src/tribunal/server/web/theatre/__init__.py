"""The theatre."""

from fastapi import FastAPI

from tribunal.server.site import Site


def add_theatre(app: FastAPI, site: Site) -> None:
    pass
