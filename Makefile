PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: demo serve test lint install

demo: install
	$(BIN)/python examples/demo.py

serve: install
	$(BIN)/plainword serve --port $(PORT)

test: install
	$(BIN)/pytest

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/installed

# --group needs pip 25.1.
.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet 'pip>=25.1'
	$(BIN)/pip install --quiet --constraint constraints.txt --editable . --group dev
	touch $@
