# Every target sets up what it needs, in .venv. The jobs work on ROOT, or on the nearest workspace.
PYTHON ?= python3
VENV := .venv/.ready
SEMANTIC_EXTRA := .venv/.semantic
BY_MEANING := $(if $(SEMANTIC),--semantic)
export PATH := $(CURDIR)/.venv/bin:$(PATH)

JOBS := session-writer lessons-writer janitor compact-weekly
.PHONY: docs demo test lint eval eval-search bench stress simulate test-old-sqlite test-hosts test-sources test-semantic test-browser $(JOBS)

demo: $(VENV)
	@bash tools/demo.sh

test: $(VENV)
	.venv/bin/pytest -q -n auto

test-old-sqlite: $(VENV)
	tests/old_sqlite/run -q -n auto

test-hosts: $(VENV)
	tests/real_hosts/run -q

test-browser: $(VENV)
	.venv/bin/pip install --quiet --disable-pip-version-check --editable '.[browser]'
	.venv/bin/pytest -q tests/browser

test-semantic: $(SEMANTIC_EXTRA)
	.venv/bin/pytest -q tests/real_models

# SEMANTIC=1 measures with --semantic. LOCOMO=FILE adds the figures of search.
eval: $(VENV) eval-search
	.venv/bin/python tools/quality/score.py $(BY_MEANING)

eval-search: $(VENV) $(if $(SEMANTIC),$(SEMANTIC_EXTRA))
	$(if $(LOCOMO),.venv/bin/python tools/quality/locomo.py "$(LOCOMO)" $(BY_MEANING))

# USMC=DIR and GARDENER=DIR name checkouts of those two programs.
test-sources: $(VENV)
	tests/real_sources/run

docs: $(VENV)
	.venv/bin/python tools/command_reference.py

# On a plain install, since the dev tools slow every Python's start. docs/speed.md explains the variables.
bench:
	@test -x .venv-bench/bin/pip || $(PYTHON) -m venv --upgrade-deps .venv-bench >/dev/null
	@.venv-bench/bin/pip install --quiet --disable-pip-version-check .
	@.venv-bench/bin/python tools/bench/bench.py $(if $(PEER),--peer "$(PEER)") $(if $(ROWS),--rows '$(ROWS)') \
		$(if $(SCALE),--scale $(SCALE)) $(if $(KEEP),--keep "$(KEEP)") $(if $(CPU),--cpu) \
		$(if $(GROWTH),--growth) $(if $(RECORD),--record)

stress: $(VENV)
	.venv/bin/pytest -q -rP tests/stress

lint: $(VENV)
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports --no-cache

simulate: $(VENV)
	.venv/bin/python tools/simulation/simulate.py

$(JOBS): $(VENV)
	@.venv/bin/scars-$@ $(if $(ROOT),--root "$(ROOT)")

$(SEMANTIC_EXTRA): $(VENV)
	.venv/bin/pip install --quiet --disable-pip-version-check --editable '.[semantic]'
	@touch $@

$(VENV): pyproject.toml $(wildcard bin/scars-*)
	@echo 'Setting up .venv' >&2
	@test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	@.venv/bin/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
