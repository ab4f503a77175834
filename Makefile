PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint messages

run: .venv/installed messages
	@$(BIN)/tesela examples demo > /dev/null
	$(BIN)/tesela maze solve demo/labe.dat
	$(BIN)/tesela life run demo/glider.txt --size 8 --surface torus --steps 32 --watch
	$(BIN)/tesela 2048 move demo/2048.txt up

test: .venv/installed-dev messages
	$(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

messages: src/tesela/locale/es/LC_MESSAGES/tesela.mo

# Installing compiles the catalogue; so does a later change to it.
src/tesela/locale/es/LC_MESSAGES/tesela.mo: $(wildcard po/es/*.po) | .venv/installed
	$(BIN)/pip install --quiet --no-deps --editable .

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@ .venv/installed
