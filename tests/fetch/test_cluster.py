import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import distributed
import pytest

from tests.helpers import check, faults, needs_browser, unused_port
from tests.loopback import Response, links

DASK = Path(sys.executable).with_name("dask")
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster():
    port = unused_port()
    address = f"tcp://127.0.0.1:{port}"
    commands = [["scheduler", "--port", str(port)], *[["worker", address, "--no-nanny", "--nthreads", "4"]] * 2]
    processes = [subprocess.Popen([DASK, *each, *ON_LOOPBACK], stderr=subprocess.DEVNULL) for each in commands]
    try:
        with distributed.Client(address, timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
        yield SimpleNamespace(address=address, workers=processes[1:])
    finally:
        for process in processes:
            process.kill()
            process.wait()


def comparable(report):
    return report.model_dump(exclude={"summary": {"seconds"}})


def test_the_report_is_the_local_one_even_if_a_worker_dies_and_limits_hold(cluster, site, other):
    def page(request):
        number = int(request.path[1:] or 0)
        children = (f"/{child}" for child in range(4 * number + 1, min(4 * number + 5, 60)))
        return Response(links(*children, f"/#no{number % 3}", other.url("/cookie"), "tel:1"), delay=0.02)

    site.routes = dict.fromkeys(["/", *(f"/{number}" for number in range(1, 58))], page)
    to_itself = Response(status=302, headers={"Location": "/cookie", "Set-Cookie": "a=1"})
    other.routes["/cookie"] = lambda request: Response() if request.headers["Cookie"] else to_itself
    local = comparable(check(site.url(), per_host=3))
    assert comparable(check(site.url(), per_host=3, cluster=cluster.address)) == local
    assert site.peak <= 3

    site.routes["/30"] = lambda request: cluster.workers[0].kill() or time.sleep(0.1) or page(request)
    assert comparable(check(site.url(), per_host=3, cluster=cluster.address)) == local
    assert cluster.workers[0].poll() is not None


def test_a_cookie_that_a_worker_is_given_is_hidden(cluster, site):
    site.page("/", links("/gone?s=0a1b2c3d4e"), headers={"Set-Cookie": "session=0a1b2c3d4e"})
    assert faults(check(site.url(), cluster=cluster.address), site) == {"/gone?s=***": "not-found"}


@needs_browser
def test_workers_render(cluster, site):
    site.page("/", "<script>document.write('<a href=/gone>x</a>')</script>")
    assert faults(check(site.url(), render=True, cluster=cluster.address), site) == {"/gone": "not-found"}


def test_workers_of_another_version_are_refused(cluster, site, monkeypatch):
    monkeypatch.setattr("linkcheck.fetch.cluster.__version__", "0.0.1")
    with pytest.raises(ValueError, match="Install the same version"):
        check(site.url(), cluster=cluster.address)


def test_an_unreachable_scheduler_is_named(site, monkeypatch):
    monkeypatch.setattr("linkcheck.fetch.cluster._CONNECT_SECONDS", 1)
    with pytest.raises(ValueError, match="no Dask scheduler"):
        check(site.url(), cluster=f"tcp://127.0.0.1:{unused_port()}")
