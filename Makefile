# Each target does its own set-up, from a plain Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run test test-install bench format pins

run: .venv/run.stamp
	@$(BIN)/standoff serve $(ARGS)

test: .venv/dev.stamp
	@$(BIN)/python scripts/check.py

test-install: .venv/dev.stamp
	$(BIN)/python -m scripts.check_install

bench: .venv/run.stamp
	$(BIN)/python benchmarks/engine.py

format: .venv/dev.stamp
	$(BIN)/ruff format --quiet
	$(BIN)/ruff check --fix --quiet
	$(BIN)/ruff format --quiet
	npx --no-install biome check --write

# Needs uv.
pins:
	uv pip compile $(PIN) pyproject.toml -o requirements.txt
	uv pip compile $(PIN) pyproject.toml --all-extras -c requirements.txt -o requirements-dev.txt
PIN := --quiet --universal --python-version 3.11 --no-header --no-annotate

.venv/run.stamp: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Standoff needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	@echo "Setting up .venv. This happens once."
	@$(PYTHON) -m venv .venv
	@$(PIP) -r requirements.txt
	@$(PIP) --no-deps --editable .
	@touch $@

.venv/dev.stamp: .venv/run.stamp requirements-dev.txt
	@$(PIP) -r requirements-dev.txt
	@touch $@
