# Each target does its own set-up, from a plain Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin
QUIETLY := -m pip install --quiet --disable-pip-version-check
PIP := $(BIN)/python $(QUIETLY)
# .venv follows every edit, uncompiled. This one holds a compiled copy.
RUN := .venv-run

.PHONY: run test test-install bench bench-peers bench-load format pins always

run: $(RUN)/standoff.stamp
	@$(RUN)/bin/standoff serve $(ARGS)

test: .venv/dev.stamp
	@$(BIN)/python scripts/check.py

test-install: .venv/dev.stamp
	$(BIN)/python -m scripts.check_install

bench: .venv/run.stamp $(RUN)/standoff.stamp
	@$(RUN)/bin/python benchmarks/engine.py --uncompiled $(BIN)/python

bench-peers: .venv/run.stamp $(RUN)/standoff.stamp .venv-peers/stamp
	@$(RUN)/bin/python benchmarks/peers.py --peers .venv-peers/bin/python --uncompiled $(BIN)/python

bench-load: $(RUN)/standoff.stamp
	@$(RUN)/bin/python -m benchmarks.load $(ARGS)

format: .venv/dev.stamp
	$(BIN)/ruff format --quiet
	$(BIN)/ruff check --fix --quiet
	$(BIN)/ruff format --quiet
	npx --no-install biome check --write

# Needs uv.
pins:
	uv pip compile $(PIN) pyproject.toml -o requirements.txt
	uv pip compile $(PIN) pyproject.toml --all-extras -c requirements.txt -o requirements-dev.txt
	rm -f requirements-lowest.txt
	uv pip compile $(PIN) pyproject.toml --extra cluster --extra postgres --extra rl \
	  --resolution lowest-direct -o requirements-lowest.txt
PIN := --quiet --universal --python-version 3.11 --no-header --no-annotate

define new_venv
@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Standoff needs Python 3.11 or later. Try: make PYTHON=python3.11")'
@echo "Setting up $(@D). This happens once."
@$(PYTHON) -m venv $(@D)
endef

$(RUN)/requirements.stamp: requirements.txt
	$(new_venv)
	@$(RUN)/bin/python $(QUIETLY) -r requirements.txt
	@touch $@

# All that a build depends on. It is rewritten only if a file has changed, come or gone.
$(RUN)/sources: always | $(RUN)/requirements.stamp
	@{ echo "$$STANDOFF_COMPILE $$CC"; command -v cc; \
	   find src/standoff setup.py pyproject.toml scripts/compile_hot.py -type f \
	     -not -path '*/__pycache__/*' -exec cksum {} + | sort; } > $@.new
	@cmp -s $@.new $@ && rm $@.new || mv $@.new $@

$(RUN)/standoff.stamp: $(RUN)/sources
	@[ "$$STANDOFF_COMPILE" = 0 ] || echo "Compiling Standoff, which takes a few minutes" \
	  "and happens again only when its source changes. STANDOFF_COMPILE=0 skips it."
	@$(RUN)/bin/python $(QUIETLY) --no-deps --force-reinstall .
	@$(RUN)/bin/standoff --version | grep -qv uncompiled || [ "$$STANDOFF_COMPILE" = 0 ] || echo \
	  "It could not be compiled, so it will play the same games more slowly. See docs/benchmarks.md."
	@touch $@

.venv-peers/stamp: benchmarks/requirements.txt
	$(new_venv)
	@.venv-peers/bin/python $(QUIETLY) -r $<
	@touch $@

.venv/run.stamp: pyproject.toml requirements.txt
	$(new_venv)
	@$(PIP) -r requirements.txt
	@$(PIP) --no-deps --editable .
	@touch $@

.venv/dev.stamp: .venv/run.stamp requirements-dev.txt
	@$(PIP) -r requirements-dev.txt
	@touch $@
