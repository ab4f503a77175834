PYTHON ?= python3
BIN := .venv/bin
AXE := axe-core@4.14.1

# Between them, these use every dependency and compile a kernel of each kind.
QUICK_TESTS := tests/promises tests/cli tests/render tests/tui tests/test_envs.py \
	tests/test_kernel_cache.py tests/test_real_files.py tests/web/test_server.py \
	tests/life/test_commands.py tests/maze/test_own_code.py tests/maze/test_pictures.py \
	tests/game2048/test_commands.py tests/lab/test_sweep.py

.PHONY: run site docs test test-slow test-oldest lint messages

run: .venv/installed messages
	@$(BIN)/tesela examples demo > /dev/null
	$(BIN)/tesela maze solve demo/labe.dat
	$(BIN)/tesela life run demo/glider.txt --size 8 --surface torus --steps 32 --watch
	$(BIN)/tesela 2048 move demo/2048.txt up

site: .venv/installed messages
	$(BIN)/tesela site site

# Every warning is an error, and a broken link is a warning.
docs: .venv/installed-docs
	rm -rf site/manual
	$(BIN)/sphinx-build --quiet --fail-on-warning --fresh-env --doctree-dir .sphinx_cache docs site/manual

test: .venv/installed-dev messages
	$(BIN)/pytest -q -n auto --dist worksteal -m "not slow"

test-slow: .venv/installed-dev .venv/npm/$(AXE) messages
	$(BIN)/pytest -q -n auto --dist worksteal -m slow

test-oldest: .venv/oldest/installed messages
	.venv/oldest/bin/pytest -q -n auto --dist worksteal $(QUICK_TESTS)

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

.venv/installed-docs: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[docs]"
	@touch $@

# Without npm, the tests that need it are skipped.
.venv/npm/$(AXE): | $(BIN)/python
	if command -v npm > /dev/null; then \
		npm install --silent --no-save --no-audit --ignore-scripts --prefix $(@D) $(AXE) && touch $@; \
	fi

.venv/oldest/installed: pyproject.toml tools/oldest.py | $(BIN)/python
	$(PYTHON) -m venv --clear .venv/oldest
	$(PYTHON) tools/oldest.py > .venv/oldest/constraints.txt
	.venv/oldest/bin/pip install --quiet --disable-pip-version-check \
		--constraint .venv/oldest/constraints.txt --editable ".[dev]"
	@touch $@
