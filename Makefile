PYTHON ?= python3
BIN := .venv/bin
# A copy of what .venv was built from. Contents are compared, since a checkout changes file times.
STAMP := .venv/built-from
INPUTS := requirements.txt pyproject.toml

.PHONY: setup install demo run test test-slow chaos chaos-short bench lint upgrade-dump lock

setup:
	@cat $(INPUTS) | cmp -s - $(STAMP) || $(MAKE) --no-print-directory install

# uv is quicker, but only pip follows a mirror that is set in pip.conf.
install:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Python 3.11 or later is needed. Name one with: make PYTHON=python3.12" >&2; exit 1; }
	@echo "Building .venv (about 2 GB). This takes a few minutes the first time." >&2
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	test -x $(BIN)/uv || $(BIN)/python -m ensurepip --default-pip > /dev/null
	test -x $(BIN)/uv || $(BIN)/python -m pip install --quiet $$(grep '^uv==' requirements.txt)
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode -r requirements.txt -e . || \
		$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	cat $(INPUTS) > $(STAMP)

demo: setup
	$(BIN)/standup-pm demo

run: setup
	$(BIN)/standup-pm run

test: setup
	$(BIN)/pytest -n 3 --dist loadfile

test-slow: setup
	$(BIN)/pytest -m slow

chaos: setup
	$(BIN)/pytest -m chaos -s tests/chaos

chaos-short: setup
	$(BIN)/pytest -m chaos -s tests/chaos -k short

bench: setup
	$(BIN)/python -m benchmarks $(ROWS) $(if $(KEEP),--keep $(KEEP))

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

upgrade-dump: setup
	$(BIN)/python tests/upgrades/make_dump.py

lock: setup
	$(BIN)/uv pip compile --quiet pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make lock" --output-file requirements.txt
