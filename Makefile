PYTHON ?= python3
BIN := .venv/bin

# Some of the pinned versions have no build for Python 3.15.
PINNED = $(shell $(PYTHON) -c 'import sys; print("--constraint constraints.txt" * (sys.version_info < (3, 15)))')

# Many tests wait on a process, a browser or a lease, so there is one more worker than cores.
WORKERS ?= $(shell expr $$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN) + 1)
PYTEST = $(BIN)/pytest -n $(WORKERS) --dist worksteal

# Tests start the command hundreds of times, and must not compile it anew each time.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow test-all lint bench fuzz freeze schema pictures lock

demo: .venv/installed
	$(BIN)/tribunal demo

test: .venv/installed
	$(PYTEST) -m 'not slow'

# The browser, real models, PostgreSQL, the stress tests, whole sweeps and the manual.
test-slow: .venv/installed
	$(PYTEST) -m slow

test-all: .venv/installed
	$(PYTEST)

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/installed
	$(BIN)/python -m benchmarks

fuzz: .venv/installed
	$(BIN)/pip install --quiet $(PINNED) --editable '.[fuzz]'
	$(BIN)/python -m fuzz

freeze: .venv/installed
	$(BIN)/python -m tests.released.make

schema: .venv/installed
	$(BIN)/tribunal schema decide > docs/decide.schema.json

pictures: .venv/installed
	$(BIN)/python scripts/pictures.py

# Pins what is installed now.
lock:
	$(BIN)/pip freeze --exclude-editable > constraints.txt

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet $(PINNED) --editable '.[dev]'
	touch $@
