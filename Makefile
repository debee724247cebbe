PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint compiled bench tools

run: .venv/.app
	$(BIN)/knights-tour $(OPTIONS)

test: tools
	$(MAKE) --no-print-directory -j2 lint compiled
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

lint: .venv/.tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# Once, instead of in every test process.
compiled: .venv/.tests
	$(BIN)/python -c "from webapp.jobs.warm_up import warm_up; warm_up()"

bench: tools
	$(BIN)/python -m tests.bench $(ONLY)

tools: .venv/.tests
	$(BIN)/python -m tools.install_tools

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.tests: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[test]'
	touch $@ .venv/.app
