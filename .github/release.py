"""Release the checked-out commit under the version in linkcheck/__init__.py. docs/releasing.md describes the steps.

It needs git, gh and docker with buildx. If it stops halfway, running it again finishes what is left.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PLATFORMS = "linux/amd64,linux/arm64"
ACTION = Path("action.yml")
BUILT_IN_EACH_JOB = "  image: Dockerfile\n"
COMMITTER = ("user.name=github-actions[bot]", "user.email=41898282+github-actions[bot]@users.noreply.github.com")
WORKFLOW_PERMISSION = "GitHub refuses the workflow's own token a tag that brings in changed workflow files."


class ReleaseError(Exception):
    pass


def release() -> None:
    repository = os.environ["GITHUB_REPOSITORY"]
    image, tag = f"ghcr.io/{repository.lower()}", f"v{package_version()}"
    major = tag.partition(".")[0]
    run("git", "fetch", "--quiet", "--force", "--tags", "origin")
    if tag in versions(major):
        refuse_another_commits(tag)
    else:
        if BUILT_IN_EACH_JOB not in ACTION.read_text():
            raise ReleaseError(f"{ACTION} should say '{BUILT_IN_EACH_JOB.strip()}'. Release from a branch.")
        digest = publish_image(f"{image}:{tag}", f"{os.environ['GITHUB_SERVER_URL']}/{repository}")
        if anybody_can_pull(f"{image}@{digest}"):
            commit_image(f"{image}@{digest}", tag)
        else:
            print(
                f"::warning::{image} cannot be pulled without logging in, so {tag} builds the Dockerfile in each job. "
                "Make the package public, and the next release will use its image."
            )
        push_version(tag)
    if not works("gh", "release", "view", tag):
        run("gh", "release", "create", tag, "--verify-tag", "--generate-notes")
    # Last, since every workflow that names the major version runs this release from then on.
    if tag == versions(major)[-1]:
        run("docker", "buildx", "imagetools", "create", "--tag", f"{image}:{major}", f"{image}:{tag}")
        move_major(major, tag)


def package_version() -> str:
    found = re.search(r'^__version__ = "(\d+\.\d+\.\d+)"$', Path("linkcheck/__init__.py").read_text(), re.MULTILINE)
    if not found:
        raise ReleaseError("__version__ in linkcheck/__init__.py should be three numbers, such as 1.2.0.")
    return found[1]


def versions(major: str) -> list[str]:
    """Return the released tags of a major version, oldest first."""
    tags = run("git", "tag", "--list", "--sort=version:refname").split()
    return [each for each in tags if re.fullmatch(rf"{major}\.\d+\.\d+", each)]


def refuse_another_commits(tag: str) -> None:
    """A release is this commit, or this commit with its image named in action.yml."""
    is_ours = works("git", "merge-base", "--is-ancestor", "HEAD", tag)
    if not (is_ours and set(run("git", "diff", "--name-only", "HEAD", tag, "--").split()) <= {str(ACTION)}):
        raise ReleaseError(f"{tag} has been released from another commit. Raise __version__.")


def publish_image(name: str, source: str) -> str:
    """Return the digest that stands for the image on all platforms."""
    with tempfile.TemporaryDirectory() as folder:
        metadata = Path(folder, "metadata.json")
        options = [f"--platform={PLATFORMS}", f"--label=org.opencontainers.image.source={source}", f"--tag={name}"]
        run("docker", "buildx", "build", "--push", *options, f"--metadata-file={metadata}", ".")
        digest = str(json.loads(metadata.read_text()).get("containerimage.digest"))
    if not re.fullmatch(r"sha256:[0-9a-f]{64}", digest):
        raise ReleaseError("docker buildx did not give the image's digest.")
    return digest


def anybody_can_pull(reference: str) -> bool:
    """A runner does not log in to pull an action's image, and does not fall back to the Dockerfile."""
    with tempfile.TemporaryDirectory() as no_logins:
        return any(works("docker", "--config", no_logins, "pull", "--quiet", reference) for _ in range(3))


def commit_image(reference: str, tag: str) -> None:
    """The commit is on no branch, so that forks and `uses: ./` go on building their own code."""
    run("git", "switch", "--quiet", "--detach")
    ACTION.write_text(ACTION.read_text().replace(BUILT_IN_EACH_JOB, f"  image: docker://{reference}\n"))
    identity = [part for each in COMMITTER for part in ("-c", each)]
    run("git", *identity, "commit", "--quiet", f"--message=Release {tag} with its prebuilt image", str(ACTION))


def push_version(tag: str) -> None:
    if not works("git", "push", "origin", f"HEAD:refs/tags/{tag}"):
        raise ReleaseError(f"Could not push {tag}. {WORKFLOW_PERMISSION} Start a new run, or set RELEASE_TOKEN.")
    run("git", "tag", tag)


def move_major(major: str, tag: str) -> None:
    push = ["git", "push", "--force", "origin", f"{tag}:refs/tags/{major}"]
    if not works(*push):
        raise ReleaseError(
            f"{tag} is released, but {major} was not moved. {WORKFLOW_PERMISSION} Set RELEASE_TOKEN and run this "
            f"job again, or run this in your clone: git fetch origin tag {tag} && {' '.join(push)}"
        )


def run(*command: str) -> str:
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        raise ReleaseError(f"'{' '.join(command)}' failed with exit code {done.returncode}.")
    return done.stdout


def works(*command: str) -> bool:
    return subprocess.run(command, stdout=subprocess.DEVNULL).returncode == 0


if __name__ == "__main__":
    try:
        release()
    except ReleaseError as error:
        print(f"::error::{error}")
        sys.exit(1)
