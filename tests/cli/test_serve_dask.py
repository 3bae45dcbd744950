"""`landgrab serve` follows a tournament that runs on Dask."""

import signal

import pytest
from program import wait_until
from test_dask import cluster  # noqa: F401
from test_serve import server  # noqa: F401


@pytest.mark.unsanitized
def test_a_run_on_dask_is_live_until_it_stops_and_again_when_it_resumes(landgrab, server, cluster):  # noqa: F811
    call = ["tournament", "bttc", "nearest", "random", "--games", 10**6, "--seed", 1]
    answer = {}

    def poll():
        answer.update(server.ask("tournament", file="t.db", stamp=answer.get("stamp")))
        return answer.get("live"), answer.get("report", {}).get("games", 0)

    for _ in range(2):
        before = poll()[1]
        with landgrab.start(*call, "--out", "served/t.db", "--dask", cluster.address) as run:
            try:
                wait_until(lambda before=before: poll()[1] > before, seconds=120)
                assert answer["live"]
            finally:
                run.send_signal(signal.SIGINT)
                run.communicate(timeout=120)
        assert poll()[0] is False
