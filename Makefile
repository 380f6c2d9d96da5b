PYTHON ?= python3
BIN := .venv/bin
EXAMPLE := catalogs/army-men-combat/examples/green-company.toml

.PHONY: run test browser-test lint bench messages samples

run: .venv/installed
	$(BIN)/listbuilder check $(EXAMPLE)
	$(BIN)/listbuilder export $(EXAMPLE)
	@if [ -t 0 ] && [ -t 1 ]; then $(BIN)/listbuilder edit $(EXAMPLE); fi

test: .venv/dev-installed
	$(BIN)/pytest -n auto

# These need Chromium and npm.
browser-test: .venv/dev-installed
	$(BIN)/pytest --exitfirst tests/browser

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/dev-installed
	$(BIN)/python -m benchmarks

messages: .venv/installed
	$(BIN)/python -m tools.update_messages

samples: .venv/dev-installed
	$(BIN)/python -m tools.update_samples

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/dev-installed: .venv/installed
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
