PYTHON ?= python3
BIN := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
APP := .venv/$(BIN)
TRAIN := .venv-train/$(BIN)

.PHONY: run test lint train

run: .venv/app-installed
	$(APP)/dicecam $(ARGS)

test: .venv/dev-installed node_modules/.package-lock.json
	$(APP)/python -m pytest $(ARGS)

lint: .venv/dev-installed node_modules/.package-lock.json
	$(APP)/ruff check .
	$(APP)/ruff format --check .
	$(APP)/mypy
	$(APP)/lint-imports
	npm run --silent lint

train: .venv-train/installed
	$(TRAIN)/python -m training $(ARGS)

.venv/app-installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(APP)/python -m pip install --quiet -e .
	touch $@

.venv/dev-installed: .venv/app-installed
	$(APP)/python -m pip install --quiet -e ".[dev,render]"
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts

.venv-train/installed: pyproject.toml
	$(PYTHON) -m venv .venv-train
	$(TRAIN)/python -m pip install --quiet -e ".[train]"
	touch $@
