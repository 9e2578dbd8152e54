"""The release script, with real git and a remote on the disk. docker and gh are stand-ins that keep a log."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
import yaml

from tests.helpers import ROOT

DIGEST = "sha256:" + "ab" * 32
STAND_IN = f"""#!/bin/sh
echo "$(basename "$0") $*" >>"$STATE/log"
for each; do
  case $each in --metadata-file=*) echo '{{"containerimage.digest": "{DIGEST}"}}' >"${{each#*=}}";; esac
done
case $* in
  "buildx build"*) test -z "$BROKEN";;
  --config*pull*) test -z "$PRIVATE";;
  "release view"*) test -e "$STATE/$3";;
  "release create"*) touch "$STATE/$3";;
esac
"""


@pytest.fixture
def project(workspace, tmp_path):
    remote = tmp_path / "remote.git"
    workspace.git("init", "--bare", remote)
    workspace.write({tmp_path / "bin" / name: STAND_IN for name in ("docker", "gh")})
    workspace.write({remote / "hooks/update": '#!/bin/sh\ntest "$1" != "refs/tags/$REFUSED"\n'})
    for program in (*(tmp_path / "bin").iterdir(), remote / "hooks/update"):
        program.chmod(0o755)

    def commit(version, **files):
        package = {"linkcheck/__init__.py": f'__version__ = "{version}"\n'}
        sha = workspace.commit({"action.yml": (ROOT / "action.yml").read_text()} | package | files)
        workspace.git("push", remote, "main")
        return sha

    def release(**variables):
        clone = tmp_path / f"clone{len(os.listdir(tmp_path))}"
        workspace.git("clone", remote, clone)
        (tmp_path / "log").write_text("")
        variables |= {"GITHUB_REPOSITORY": "Org/Repo", "GITHUB_SERVER_URL": "https://github.com"}
        variables |= {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}", "STATE": str(tmp_path)}
        command = [sys.executable, ROOT / ".github/release.py"]
        run = subprocess.run(command, cwd=clone, env=os.environ | variables, capture_output=True, text=True)
        return SimpleNamespace(code=run.returncode, out=run.stdout, log=(tmp_path / "log").read_text())

    def git(*arguments):
        return workspace.git("-C", remote, *arguments)

    def image(ref):
        return yaml.safe_load(git("show", f"{ref}:action.yml"))["runs"]["image"]

    return SimpleNamespace(commit=commit, release=release, git=git, image=image, remote=remote)


def test_the_tags_name_the_image_by_digest_and_main_keeps_the_dockerfile(project):
    main = project.commit("1.2.3")
    run = project.release()
    assert run.code == 0
    assert project.image("v1.2.3") == project.image("v1") == f"docker://ghcr.io/org/repo@{DIGEST}"
    assert (project.image("main"), project.git("rev-parse", "main", "v1^").split()) == ("Dockerfile", [main, main])
    assert all(each in run.log for each in ("linux/amd64,linux/arm64", "create v1.2.3", "--tag ghcr.io/org/repo:v1 "))


def test_an_image_that_needs_a_login_is_not_named(project):
    main = project.commit("1.2.3")
    run = project.release(PRIVATE="1")
    assert (run.code, run.out[:9], project.git("rev-parse", "v1.2.3", "v1").split()) == (0, "::warning", [main, main])


@pytest.mark.parametrize(
    ("version", "trouble"), [("1.2.3", {"BROKEN": "1"}), ("1.2.3", {"REFUSED": "v1.2.3"}), ("1.2", {})]
)
def test_a_failure_before_the_tag_releases_nothing(project, version, trouble):
    project.commit(version)
    run = project.release(**trouble)
    assert (run.code, run.out[:7], project.git("tag"), "gh " in run.log) == (1, "::error", "", False)


def test_a_refused_move_of_the_major_tag_is_finished_by_a_second_run(project):
    project.commit("1.2.3")
    assert (project.release(REFUSED="v1").code, project.git("tag")) == (1, "v1.2.3")
    again = project.release()
    assert (again.code, project.git("rev-parse", "v1")) == (0, project.git("rev-parse", "v1.2.3"))
    assert not any(each in again.log for each in ("buildx build", "release create"))


def test_the_command_for_moving_the_major_tag_by_hand_works(project, workspace):
    project.commit("1.2.3")
    command = project.release(REFUSED="v1").out.partition("in your clone: ")[2]
    workspace.git("remote", "add", "origin", project.remote)
    subprocess.run(command, shell=True, check=True, capture_output=True)
    assert project.git("rev-parse", "v1") == project.git("rev-parse", "v1.2.3")


def test_a_version_is_released_once(project):
    project.commit("1.2.3")
    project.release()
    project.commit("1.2.3", more="")
    run = project.release()
    assert (run.code, "Raise __version__" in run.out, run.log) == (1, True, "")


def test_the_major_tag_only_moves_forward(project):
    for version in ("1.9.0", "1.10.0", "1.9.1"):
        project.commit(version)
        assert project.release().code == 0
    assert project.git("rev-parse", "v1") == project.git("rev-parse", "v1.10.0")
