"""The surfaces for agents: MCP and A2A."""

from fastapi import FastAPI

from tribunal.server.site import Site


def add_agents(app: FastAPI, site: Site) -> None:
    pass
