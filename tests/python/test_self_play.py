"""The grandmasters' training. docs/training.md has the full runs."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import landgrab

torch = pytest.importorskip("torch")

from landgrab._core.train import evaluate_network, weights_of  # noqa: E402
from landgrab.train import __main__ as command  # noqa: E402
from landgrab.train import run  # noqa: E402
from landgrab.train.expert_iteration import ExpertIteration, losses  # noqa: E402
from landgrab.train.network import Network, evaluate  # noqa: E402
from landgrab.train.opponents import Opponents  # noqa: E402
from landgrab.train.optimiser import Optimiser  # noqa: E402
from landgrab.train.policy_gradient import Ppo, judge  # noqa: E402

SHORT = {"bttc": {}, "voronoi": {"days": 2}}
STAY = 16
EVALUATE = """
#include <fstream>
#include <iostream>
#include "search/network.cpp"
#include "search/network_kernel.cpp"

int main() {
  const landgrab::Network network(std::ifstream("weights.txt").ignore(100, '\\n'));
  landgrab::NetworkInput input;
  std::cin.read(reinterpret_cast<char*>(&input), sizeof input);
  for (const auto& outputs : network.evaluate(input))
    for (float each : outputs) std::cout << each << ' ';
}
"""


@pytest.fixture(autouse=True)
def _seeded_on_one_thread():
    torch.set_num_threads(1)
    torch.manual_seed(1)


@pytest.fixture
def train(capsys):
    def run(game, flags, *words, status=0):
        quick = "--games 1 --rate 20 --jobs 1" + (
            " --positions 4 --searched 1" if game == "bttc" else ""
        )
        arguments = [*f"{game} --out out.txt --run run {quick} {flags}".split(), *words]
        assert command.main(arguments) == status
        return capsys.readouterr()[status != 0]

    return run


def built_in(game):
    return Network.from_text(weights_of(game, None))


def play(network, opponents, games=2, players=(2, 3, 4), searched=1):
    method = ExpertIteration(Optimiser(network), opponents, Path(), games, players, 4, searched, 1)
    return method.play(1)


def test_a_new_network_learns_what_the_search_found():
    teacher = built_in("bttc")
    lessons, _ = play(teacher, Opponents())
    is_legal = lessons["legal"][:, None] >> np.arange(5) & 1
    assert (lessons["policy"] * is_legal).sum(1) == pytest.approx(1, abs=1e-4)

    pupil = Optimiser(Network("bttc"))
    before = losses(pupil.network, lessons[1::2])
    # Both mirror images of a position suit the network that played it.
    assert losses(teacher, lessons)[0] < before[0] / 3
    pupil.rate = 4
    for step in range(40):
        pupil.descend(losses(pupil.network, lessons[2 * (step % 4) :: 8]).sum())
    assert losses(pupil.network, lessons[1::2])[0] < 0.9 * before[0]


def test_only_the_seats_without_an_opponent_learn():
    alone, _ = play(built_in("bttc"), Opponents(["nearest"], 1, 1), 1, [4])
    together, _ = play(built_in("bttc"), Opponents(), 3, [4])
    # A game of four has 250 rounds at most, and each seat that learns has two images of each.
    assert 0 < len(alone) <= 500 < len(together) / 3


def test_only_the_searched_rounds_are_lessons():
    every, _ = play(built_in("bttc"), Opponents(), 12, [4])
    few, _ = play(built_in("bttc"), Opponents(), 12, [4], searched=0.2)
    assert 0.1 < len(few) / len(every) < 0.35
    assert few["policy"].sum(1) == pytest.approx(1, abs=1e-4)


def test_an_opponent_may_go_back_or_fail():
    lessons, failures = play(built_in("bttc"), Opponents(["random:back=0.02"], 1, 1))
    assert np.isfinite(lessons["cells"]).all()
    assert not failures
    Path("quits.py").write_text("raise SystemExit(3)")
    lessons, failures = play(built_in("bttc"), Opponents([f"{sys.executable} quits.py"], 1, 1), 1)
    assert lessons["chance"][0] > 0.9
    assert "quits.py" in failures[0]


def test_voronoi_learns_from_the_policy_that_its_search_played():
    network = built_in("voronoi")
    trainer = Ppo(Optimiser(network), Opponents(share_of_games=0.4), 6, seed=1)
    lessons, moves, _ = trainer.play()
    assert lessons["weight"].sum() == pytest.approx(moves, rel=0.15)
    assert 0.3 < lessons["bonuses"].any(1).mean() < 1

    def chances():
        return judge(network, lessons)[0].exp().detach().numpy()

    before = chances()
    assert (
        np.abs(before[np.arange(len(lessons)), lessons["action"]] - lessons["chance"]).mean() < 0.02
    )
    lessons = lessons.copy()
    lessons["advantage"] = lessons["action"] == STAY
    trainer.learn(lessons, 0)
    assert chances()[:, STAY].mean() > 1.1 * before[:, STAY].mean()


@pytest.mark.parametrize("game", ["bttc", "voronoi"])
def test_a_run_writes_weights_that_play_and_resumes(train, game):
    assert "generation 1:" in train(game, "--generations 1 --gate-games 0")
    first = Path("out.txt").read_text()
    assert first != built_in(game).text()
    printed = train(game, "--generations 2 --gate-games 0")
    assert "generation 1:" not in printed
    assert "generation 2:" in printed
    assert Path("out.txt").read_text() != first
    landgrab.play(game, ["grandmaster:budget=1,weights=out.txt", *["idle"] * 3], **SHORT[game])


def test_out_is_replaced_only_by_better_weights(train, monkeypatch):
    monkeypatch.setitem(run.QUICK, "bttc", "budget=1")
    good = built_in("bttc").text()
    Path("out.txt").write_text(good)
    assert "players 2: worse" in train("bttc", "--generations 1 --players 2 --new")
    assert Path("out.txt").read_text() == good

    Path("out.txt").write_text(Network("bttc").text())
    assert ": better" in train("bttc", "--generations 1 --players 2 --run other --rate 0.1")
    assert Path("out.txt").read_text() == Path("other/new.txt").read_text()


def test_a_best_response_reports_its_wins(train):
    flags = "--generations 1 --players 2 --rate 0.1 --gate-games 0 --test-games 4 --best-response"
    printed = train("bttc", flags, "nearest")
    assert re.search(r"against nearest .* 4 of 4 games, 100.0% \(51.0 to 100.0\)", printed)


@pytest.mark.parametrize(
    ("game", "flags", "cause"),
    [
        ("bttc", "--out notes", "does not start with"),
        ("bttc", "--from notes", "does not start with"),
        ("bttc", "--out nowhere/out.txt", "nowhere"),
        ("bttc", "--run .", "neither empty nor a run"),
        ("bttc", "--against rectangel", "rectangel"),
        ("bttc", "--against false", "false"),
        ("bttc", "--rate nan", "--rate must be from"),
        ("bttc", "--best-response idle --self-play 0.5", "--self-play"),
        ("voronoi", "--against true", "unknown bot"),
        ("voronoi", "--uses 2", "only for bttc"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_written(train, game, flags, cause):
    Path("notes").write_text("notes")
    assert cause in train(game, f"--generations 1 --gate-games 0 {flags}", status=2)
    assert [path.read_text() for path in Path().iterdir() if path.name != "cache"] == ["notes"]


def test_the_kernels_compute_what_was_trained(root):
    Path("main.cpp").write_text(EVALUATE)
    includes = [f"-I{root}/export/common", f"-I{root}/src"]
    subprocess.run(["c++", "-std=c++17", *includes, "main.cpp"], check=True)
    # Small weights go to the kernel for AVX2, and large ones to the plain one.
    for network in built_in("bttc"), built_in("voronoi"):
        Path("weights.txt").write_text(network.text())
        inputs = torch.randint(64, (1, 768), dtype=torch.uint8)
        expected = evaluate(network.layers(), inputs).flatten().tolist()
        printed = subprocess.check_output("./a.out", input=inputs.numpy().tobytes())
        ours = evaluate_network(network.game, network.text(), inputs.numpy())
        assert ours.flatten().tolist() == pytest.approx(expected, abs=0.15)
        assert max(expected) - min(expected) > 2
        assert [float(word) for word in printed.split()] == pytest.approx(expected, abs=0.15)


@pytest.mark.parametrize("largest", [9, 45])
def test_written_weights_can_be_read_back(largest):
    written = Network("bttc", largest).text()
    assert Network.from_text(written).text() == written
