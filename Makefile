PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test bench

run: .venv/.app
	$(BIN)/knights-tour $(OPTIONS)

test: tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python -c "from webapp.work.warm_up import warm_up; warm_up()"
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

bench: tools
	$(BIN)/python -m tests.bench $(ONLY)

.PHONY: tools
tools: .venv/.tests
	$(BIN)/python -m tests.install_tools

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.tests: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[test]'
	touch $@ .venv/.app
