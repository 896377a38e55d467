PYTHON ?= python3
BIN := .venv/bin
# The lock that `make install` reads: `run` has what the bot needs, and `dev` adds the test tools.
LOCK := run
# A copy of what .venv was built from. Contents are compared, since a checkout changes file times.
STAMP := .venv/built-from
built_from = cat requirements-$(1).txt pyproject.toml | cmp -s - $(STAMP)

.PHONY: setup tools install demo run test test-long test-slow chaos chaos-short bench lint classifier schemas upgrade-dump lock

setup:
	@$(call built_from,run) || $(call built_from,dev) || $(MAKE) --no-print-directory install

tools:
	@$(call built_from,dev) || $(MAKE) --no-print-directory install LOCK=dev

# Without --no-deps, Hindsight would bring in the packages of requirements-unused.txt.
# uv is quicker, but only pip follows a mirror that is set in pip.conf.
install:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Python 3.11 or later is needed. Name one with: make PYTHON=python3.12" >&2; exit 1; }
	@echo "Installing requirements-$(LOCK).txt into .venv. This takes a few minutes the first time." >&2
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	test -x $(BIN)/uv || $(BIN)/python -m ensurepip --default-pip > /dev/null
	test -x $(BIN)/uv || $(BIN)/python -m pip install --quiet $$(grep '^uv==' requirements.txt)
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --no-deps -r requirements-$(LOCK).txt -e . || \
		$(BIN)/python -m pip install --quiet --no-deps -r requirements-$(LOCK).txt -e .
	cat requirements-$(LOCK).txt pyproject.toml > $(STAMP)

demo: setup
	$(BIN)/standup-pm demo

run: setup
	$(BIN)/standup-pm run

test: tools
	$(BIN)/pytest -n 3 --dist loadfile -m "not (long or slow or chaos)"

test-long: tools
	$(BIN)/pytest -n 3 --dist loadfile -m "long and not slow"

test-slow: tools
	$(BIN)/pytest -m slow

chaos: tools
	$(BIN)/pytest -m chaos -s tests/chaos

chaos-short: tools
	$(BIN)/pytest -m chaos -s tests/chaos -k short

bench: setup
	$(BIN)/python -m benchmarks $(ROWS) $(if $(KEEP),--keep $(KEEP))

lint: tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Only training needs scikit-learn, so it is in no lock.
classifier: setup
	$(BIN)/python -m pip install --quiet --constraint requirements.txt scikit-learn==1.9.1
	$(BIN)/python -m training.train
	$(BIN)/python -m training.score

# Only this check needs these two, so they are in no lock.
schemas: setup
	$(BIN)/python -m pip install --quiet --constraint requirements.txt graphql-core openapi-schema-validator
	$(BIN)/python tests/contracts/schemas.py $(GITHUB_REST) $(GITHUB_GRAPHQL) $(JIRA) $(LINEAR)

upgrade-dump: tools
	$(BIN)/python tests/upgrades/make_dump.py

# requirements.txt pins everything, and the two smaller locks take their versions from it.
COMPILE := $(BIN)/uv pip compile --quiet pyproject.toml --universal --python-version 3.11 \
	--no-annotate --custom-compile-command "make lock"
SMALLER := --constraints requirements.txt --excludes requirements-unused.txt

lock: setup
	$(COMPILE) --all-extras --output-file requirements.txt
	$(COMPILE) $(SMALLER) --extra embedded --output-file requirements-run.txt
	$(COMPILE) $(SMALLER) --all-extras --output-file requirements-dev.txt
