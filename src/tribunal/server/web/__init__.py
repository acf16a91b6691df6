"""The web app."""

from fastapi import FastAPI, Request, Response

from tribunal.actions.catalog.faults import Fault
from tribunal.server.replies import refusal
from tribunal.server.site import Site


def add_pages(app: FastAPI, site: Site) -> None:
    pass


def refusal_page(request: Request, fault: Fault) -> Response:
    return refusal(fault)
