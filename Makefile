PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint lock schema pictures

demo: .venv/installed
	$(BIN)/tribunal demo

test: .venv/installed
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

schema: .venv/installed
	$(BIN)/tribunal schema decide > docs/decide-1.schema.json

pictures: .venv/installed
	$(BIN)/python scripts/pictures.py

# Pins what is installed now.
lock:
	$(BIN)/pip freeze --exclude-editable > constraints.txt

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
