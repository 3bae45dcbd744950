"""What `serve` tells a report's page about a run on Dask. viewer/tests/report.js has the page."""

import signal

from program import wait_until
from test_dask import cluster  # noqa: F401
from test_serve import server  # noqa: F401


def test_a_run_on_dask_is_followed_through_a_stop_and_a_resume(landgrab, cluster, server):  # noqa: F811
    call = ["tournament", "bttc", "nearest", "random", "--out", "served/t.db", "--games"]
    landgrab(*call, 2)

    def news():
        return server.ask("tournament", file="t.db")

    for _ in range(2):
        before = news()["report"]["games"]
        with landgrab.start(*call, 10**6, "--dask", cluster.address) as run:
            try:
                wait_until(lambda before=before: news()["report"]["games"] > before, seconds=60)
                assert (news()["live"], news()["report"]["running"]) == (True, True)
            finally:
                run.send_signal(signal.SIGINT)
        stopped = news()
        assert (stopped["live"], stopped["report"]["running"]) == (False, False)
        assert stopped["report"]["games"] < stopped["report"]["planned"] == 10**6
