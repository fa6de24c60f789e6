PYTHON ?= python3
BIN := .venv/bin

.PHONY: run meetup demo test lint pytest bench messages app

run: .venv/installed
	@$(BIN)/python manage.py start $(ARGS)

meetup: .venv/installed
	@$(BIN)/python manage.py serve --lan $(ARGS)

demo: .venv/installed
	@$(BIN)/python manage.py serve --demo $(ARGS)

# Side by side, since mypy uses only one core.
test: .venv/installed-dev
	@$(MAKE) --no-print-directory --jobs 2 lint pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pytest: .venv/installed-dev
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

bench: .venv/installed
	@$(BIN)/python -m benchmarks.speed $(ARGS)

messages: .venv/installed
	scripts/messages

# In an environment of its own, so that no tool for development ends up in the download.
app:
	$(PYTHON) -m venv build/env
	build/env/bin/pip install --quiet --disable-pip-version-check -r scripts/app/requirements.txt
	build/env/bin/python scripts/app/build.py $(ARGS)

.venv/installed: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit("Scorekeeper needs Python 3.11 or later: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	@echo "Installing into .venv. This happens once."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@
