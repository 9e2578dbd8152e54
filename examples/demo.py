"""Serve the broken example on loopback, crawl it, and show the findings and the map."""

import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SITE = Path(__file__).with_name("broken")


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments: object) -> None:
        """The findings are the show."""


def linkcheck(*arguments: str) -> int:
    print(f"\n$ linkcheck {' '.join(arguments)}", flush=True)
    return subprocess.run([sys.executable, "-m", "linkcheck", *arguments], check=False).returncode


def main() -> None:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=SITE)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        codes = linkcheck(url, "--no-external"), linkcheck("map", url)
        server.shutdown()
    if codes != (1, 0):
        sys.exit(f"The example's broken links should give the exit codes (1, 0), not {codes}.")


if __name__ == "__main__":
    main()
