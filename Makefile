# The first Python on the PATH that gensim has wheels for. Override it with `make run PYTHON=...`.
PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11 python; do \
	$$python -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))' 2>/dev/null \
	&& echo $$python && break; done)
BIN := .venv/bin

.PHONY: run test lint docs

run: .venv/installed
	$(BIN)/w2v app $(if $(PORT),--port $(PORT)) $(FLAGS)

# Two at a time. PyTorch's idle threads would otherwise spin on the core that the other test needs.
test: .venv/installed-dev
	OMP_WAIT_POLICY=PASSIVE $(BIN)/python -m pytest -n 2

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

docs: .venv/installed
	$(BIN)/python -m tests.test_docs

.venv/installed: requirements.txt pyproject.toml
	@test -n "$(PYTHON)" || { echo "Word2Vec Lab needs Python 3.11, 3.12 or 3.13. Install one, then try again."; exit 1; }
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -r requirements.txt -e .
	-$(BIN)/python -m w2v_core.workspace.jobs.standing_by
	touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/python -m pip install -r requirements-dev.txt
	touch $@
