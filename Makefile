PYTHON ?= python$(shell cat .python-version)
BENCH_TEXT ?= $(error set BENCH_TEXT to a file of essays; see docs/benchmarks.md)

.PHONY: run test bench soak editor

run: .venv/installed
	.venv/bin/gramjudge serve $(ARGS)

test: .venv-test/installed
	.venv-test/bin/ruff check .
	.venv-test/bin/ruff format --check .
	.venv-test/bin/mypy
	.venv-test/bin/pytest $(ARGS)

bench: .venv/installed
	.venv/bin/pip install --quiet harper-py==0.2.0
	.venv/bin/python benchmarks/bench.py $(BENCH_TEXT) $(ARGS)

soak: .venv/installed
	.venv/bin/python benchmarks/soak.py $(BENCH_TEXT) $(ARGS)

# Rebuilds the committed CodeMirror bundle. No other target needs Node.js.
editor:
	cd frontend && npm ci --ignore-scripts && npm run build

# The service's own environment has no torch.
.venv/installed: pyproject.toml .python-version
	$(PYTHON) -m venv --clear .venv
	.venv/bin/pip install --quiet --editable .
	touch $@

.venv-test/installed: pyproject.toml .python-version
	$(PYTHON) -m venv --clear .venv-test
	.venv-test/bin/pip install --quiet --no-compile --editable '.[test]'
	# openapi-python-client pins older typer and httpx, so it gets an environment of its own.
	$(PYTHON) -m venv .venv-test/openapi-client
	.venv-test/openapi-client/bin/pip install --quiet openapi-python-client
	command -v chromium || .venv-test/bin/playwright install chromium
	touch $@
