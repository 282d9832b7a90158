PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: demo test lint wheel-test

demo: .venv/installed
	$(BIN)/spacy-irf extract assets/demo.txt --resolve

test: .venv/installed-dev
	$(BIN)/python -m pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

wheel-test: .venv/installed-dev
	.ci/wheel

.venv/installed: setup.cfg constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	touch $@

# scispaCy's detector needs none of that package's pinned, heavy requirements.
.venv/installed-dev: .venv/installed
	$(INSTALL) --editable ".[dev]"
	$(INSTALL) --no-deps scispacy
	touch $@
