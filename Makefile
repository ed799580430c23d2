# Every target sets up what it needs, from Python and make alone.
PYTHON ?= python3
BIN := .venv/bin
# The tests start many Pythons. Each module is compiled once, when it is first imported.
unexport PYTHONDONTWRITEBYTECODE
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadgroup

.PHONY: book serve lint quick test-site test release bench lock

book: .venv/ready
	$(BIN)/python -m dicebook build

serve: .venv/ready
	$(BIN)/python -m dicebook serve

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

quick: lint
	$(PYTEST) --ignore tests/book

# The site is built first, so that the test processes share one.
test-site: .venv/ready
	$(BIN)/python -m dicebook build --out _build/test

test: CASES := not release
release: export DICEBOOK_TEST_EXAMPLES := 180
test release: .venv/ready
	$(MAKE) --jobs 2 lint test-site
	DICEBOOK_TEST_SITE=_build/test/html $(PYTEST) -m "$(CASES)"

bench: .venv/ready
	$(BIN)/python -m pip install --quiet --editable ".[bench]" --constraint requirements.txt
	$(BIN)/python -m benchmarks

lock: .venv/ready
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra test --no-annotate \
		--custom-compile-command "make lock" pyproject.toml --output-file requirements.txt

.venv/ready: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-compile --requirement requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@
