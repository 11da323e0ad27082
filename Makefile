PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint format bench screenshots browser

run: .venv/app.stamp
	$(BIN)/perceptron-lab $(ARGS)

test: browser
	$(BIN)/pytest $(ARGS)

lint: .venv/dev.stamp node_modules/stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome ci .
	npx tsc

format: .venv/dev.stamp node_modules/stamp
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	npx biome check --write .

bench: browser
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: browser
	$(BIN)/python -m docs.screenshots

browser: .venv/dev.stamp
	bash .ci/install-browser

$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Perceptron Lab needs Python 3.11 or later. Name one with: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/app.stamp: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/dev.stamp: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/app.stamp

node_modules/stamp: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
