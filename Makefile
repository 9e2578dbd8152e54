PYTHON ?= python3
BIN := .venv/bin
# The linter for the HTML report's script, and the accessibility rules for its tests.
NODE_TOOLS := tests/results/node_modules
ORACLE_TOOLS ?= .oracle

.PHONY: demo test lint schemas bench oracle ecosystem

.venv/installed: pyproject.toml requirements.txt requirements-dev.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements-dev.txt --editable .
	touch $@

$(NODE_TOOLS)/installed: tests/results/package.json tests/results/package-lock.json
	npm ci --prefix tests/results --ignore-scripts --no-audit --no-fund
	touch $@

demo: .venv/installed
	$(BIN)/python examples/demo.py

test: .venv/installed $(NODE_TOOLS)/installed
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

lint: .venv/installed $(NODE_TOOLS)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd linkcheck/results/page && ../../../$(NODE_TOOLS)/.bin/biome check --error-on-warnings

schemas: .venv/installed
	$(BIN)/python -c 'import json, linkcheck.model.report as m; print(json.dumps(m.report_schema(), indent=2))' >docs/report.schema.json
	$(BIN)/python -c 'import json, linkcheck.options.config as m; print(json.dumps(m.config_schema(), indent=2))' >docs/config.schema.json

# make bench CASES="folders crawls" runs only those.
bench:
	benchmarks/setup.sh
	unshare --net sh -c 'ip link set lo up && .bench/venv/bin/python benchmarks/run.py $(CASES)'

# make oracle GENERATORS="hugo mdbook" builds only their sites. docs/oracle.md has the rest.
oracle: .venv/installed
	$(BIN)/python -m tests.oracle --tools "$(ORACLE_TOOLS)" --only "$(ONLY)" $(if $(NEWEST),--newest) $(GENERATORS)

# make ecosystem OLD=v1.0.0 REPOSITORIES=pallets/flask compares that revision with the working tree, on one repository.
ecosystem: .venv/installed
	$(BIN)/python -m tests.ecosystem --old "$(or $(OLD),main)" --new "$(NEW)" --clones "$(CLONES)" $(REPOSITORIES)
