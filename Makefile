# Each target does its own set-up, from a plain Python 3.11 or later.
PYTHON ?= python3
# .venv follows every edit, and is never compiled. .venv-run holds a copy, which is.
BIN := .venv/bin
RUN := .venv-run
UV := uv==0.14.0
INSTALL = $(@D)/bin/uv pip install --quiet --python $(@D)

.PHONY: run compiled test test-all dev bench bench-peers bench-load format pins always

run: $(RUN)/standoff.stamp
	@$(RUN)/bin/python scripts/compile_installed.py --background
	@$(RUN)/bin/standoff serve $(ARGS)

compiled: $(RUN)/standoff.stamp
	@$(RUN)/bin/python scripts/compile_installed.py

dev: .venv/dev.stamp

test: dev
	@$(BIN)/python scripts/check.py quick

test-all: test
	@$(BIN)/python scripts/check.py slow

bench: dev compiled
	@$(RUN)/bin/python benchmarks/engine.py --uncompiled $(BIN)/python

bench-peers: dev compiled .venv-peers/stamp
	@$(RUN)/bin/python benchmarks/peers.py --peers .venv-peers/bin/python --uncompiled $(BIN)/python

bench-load: compiled
	@$(RUN)/bin/python -m benchmarks.load $(ARGS)

format: dev
	$(BIN)/ruff format --quiet
	$(BIN)/ruff check --fix --quiet
	$(BIN)/ruff format --quiet
	npx --no-install biome check --write

PIN := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
pins: .venv/bin/uv
	$(PIN) pyproject.toml -o requirements.txt
	$(PIN) pyproject.toml --all-extras -c requirements.txt -o requirements-dev.txt
	rm -f requirements-lowest.txt
	$(PIN) pyproject.toml --extra cluster --extra postgres --extra rl --extra testing \
	  --resolution lowest-direct -o requirements-lowest.txt

%/bin/uv:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Standoff needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	@echo "Setting up $*. This happens once."
	@$(PYTHON) -m venv $*
	@$*/bin/python -m pip install --quiet --disable-pip-version-check $(UV)

# All that an install depends on. It is rewritten only if a file has changed, come or gone.
$(RUN)/sources: always | $(RUN)/bin/uv
	@find src/standoff setup.py pyproject.toml requirements.txt scripts/compile_hot.py -type f \
	  -not -path '*/__pycache__/*' -exec cksum {} + | sort > $@.new
	@cmp -s $@.new $@ && rm $@.new || mv $@.new $@

$(RUN)/standoff.stamp: $(RUN)/sources
	@STANDOFF_COMPILE=0 $(INSTALL) --reinstall-package standoff -r requirements.txt .
	@touch $@

.venv/dev.stamp: pyproject.toml requirements-dev.txt | .venv/bin/uv
	@$(INSTALL) -r requirements-dev.txt --editable .
	@touch $@

.venv-peers/stamp: benchmarks/requirements.txt | .venv-peers/bin/uv
	@$(INSTALL) -r $<
	@touch $@
