"""A private repository behind git's own HTTP backend, and a runner's checkout of it."""

import base64
import os
import subprocess

from tests.loopback import Response

TOKEN = "ghs_t0kenOfTheJob"
LOGIN = base64.b64encode(f"x-access-token:{TOKEN}".encode()).decode()


class GitServer:
    """It serves the working directory as org/repo."""

    def __init__(self, server, workspace, folder):
        self.server, self._workspace, self._source = server, workspace, os.getcwd()
        self.checkout = folder / "checkout"
        server.fallback = self.answer

    def check_out(self, commit, *options, sparse=None):
        """Do what actions/checkout does, and return the variables that name the result."""

        def git(*arguments):
            return self._workspace.git("-C", self.checkout, *arguments)

        self._workspace.git("config", "uploadpack.allowFilter", "true")
        hashes = self._workspace.git("rev-parse", "--show-object-format")
        self._workspace.git("init", f"--object-format={hashes}", self.checkout)
        git("remote", "add", "origin", f"file://{self._source}")
        git("fetch", "origin", *(options or ["--depth=1"]), commit)
        if sparse:
            git("sparse-checkout", "set", sparse)
        git("checkout", "--detach", commit)
        return {"GITHUB_WORKSPACE": str(self.checkout), "GITHUB_SERVER_URL": self.server.origin}

    def answer(self, request):
        if request.headers["Authorization"] != f"Basic {LOGIN}":
            return Response(status=401, headers={"WWW-Authenticate": "Basic"})
        path, _, query = request.path.removeprefix("/org/repo").partition("?")
        variables = {
            "GIT_PROJECT_ROOT": self._source,
            "GIT_HTTP_EXPORT_ALL": "1",
            "PATH_INFO": f"/.git{path}",
            "QUERY_STRING": query,
            "REQUEST_METHOD": request.method,
            "CONTENT_TYPE": request.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": request.headers.get("Content-Encoding", ""),
            "GIT_PROTOCOL": request.headers.get("Git-Protocol", ""),
            "PATH": os.environ["PATH"],
        }
        done = subprocess.run(["git", "http-backend"], input=request.body, env=variables, capture_output=True)
        head, _, body = done.stdout.partition(b"\r\n\r\n")
        return Response(body, type=dict(each.split(": ") for each in head.decode().splitlines())["Content-Type"])
