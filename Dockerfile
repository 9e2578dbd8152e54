# Where no release's image is used, a runner builds this for every job,
# so it installs only git and pinned wheels.
ARG BASE_IMAGE=default-base
# Dependabot updates only an image that a FROM line spells out.
FROM python:3.13-slim AS default-base
FROM ${BASE_IMAGE}

RUN apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates >/dev/null \
    && rm -rf /var/lib/apt/lists/*

COPY requirements.txt /opt/linkcheck/
RUN python -m pip install --no-cache-dir --disable-pip-version-check --root-user-action=ignore \
    --only-binary=:all: --no-deps --requirement /opt/linkcheck/requirements.txt

COPY entrypoint.py /opt/linkcheck/
COPY linkcheck /opt/linkcheck/linkcheck
# For a job that replaces the entry point with a shell, as GitLab's do.
RUN printf '#!/bin/sh\nexec /usr/local/bin/python -I /opt/linkcheck/entrypoint.py "${@:-check}"\n' >/usr/local/bin/linkcheck \
    && chmod +x /usr/local/bin/linkcheck
# The slim images ship the standard library without bytecode. One start compiles what is used of it.
RUN python -m compileall -q /opt/linkcheck \
    && python -I -c "import aiohttp, bs4, lxml.etree, rich.progress, turbohtml, uvloop" \
    && linkcheck --version

# No shell, which would drop variables such as INPUT_FAIL-ON. -I keeps the workspace off Python's path.
ENTRYPOINT ["/usr/local/bin/python", "-I", "/opt/linkcheck/entrypoint.py"]
