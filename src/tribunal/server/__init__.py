"""The service: HTTP, the pages, MCP and A2A, each a thin surface over the catalog of actions."""
