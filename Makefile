PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve build test test-all lint benchmark

serve build: .venv/.installed
	$(BIN)/paperdigest $@

test: .venv/.installed-dev
	$(BIN)/pytest -n auto -m "not slow" $(ARGS)

test-all: .venv/.installed-dev
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/.installed-dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx eslint site_templates

benchmark: .venv/.installed-dev
	$(BIN)/python tests/benchmarks/speed.py $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev,semantic,zensical]'
	command -v chromium || command -v chromium-browser || $(BIN)/playwright install chromium || true
	touch $@ .venv/.installed

node_modules/.installed: package.json
	npm install --no-audit --no-fund
	touch $@
