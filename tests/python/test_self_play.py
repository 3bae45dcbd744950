"""The grandmasters' training. docs/training.md has the full runs."""

import ctypes
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

torch = pytest.importorskip("torch")

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("LANDGRAB", ROOT / "build/landgrab")).resolve().parent
LIBRARY = BUILD / "landgrab_self_play.so"
needs_build = pytest.mark.skipif(not LIBRARY.exists(), reason=f"{LIBRARY} is not built")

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
def _with_the_trainer(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "training")
    monkeypatch.setattr("expert_iteration.POSITIONS", 4)
    torch.set_num_threads(1)
    torch.manual_seed(1)


@pytest.fixture
def train(monkeypatch, capsys):
    import train

    def run(game, flags):
        words = f"train {game} --out out.txt --run run --games 1 --rate 20 --build {BUILD} {flags}"
        monkeypatch.setattr("sys.argv", words.split())
        train.main()
        return capsys.readouterr().out

    return run


def built_in(game, largest=45):
    from network import Network

    network = Network(game, largest)
    network.read((ROOT / f"src/bots/{game}/grandmaster/{game}_weights.txt").read_text())
    return network


@needs_build
def test_a_new_network_learns_what_the_search_found():
    from expert_iteration import ExpertIteration, losses
    from network import Network
    from optimiser import Optimiser

    teacher = built_in("bttc")
    lessons = ExpertIteration(ctypes.CDLL(LIBRARY), Optimiser(teacher), 2, 1, Path()).play(seed=1)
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


@needs_build
def test_a_trained_unit_earns_more_than_an_untrained_one():
    from network import Network
    from optimiser import Optimiser
    from policy_gradient import Ppo

    def mean_reward(network):
        return Ppo(ctypes.CDLL(LIBRARY), Optimiser(network), 3, seed=1).play()[-1].mean()

    assert mean_reward(built_in("voronoi")) > abs(mean_reward(Network("voronoi")))


@needs_build
@pytest.mark.parametrize("game", ["bttc", "voronoi"])
def test_a_run_writes_weights_that_play_and_resumes(train, game):
    assert "generation 1:" in train(game, "--generations 1 --gate-games 0")
    first = Path("out.txt").read_text()
    assert first != built_in(game).text()
    # It plays a game with --out before it trains.
    printed = train(game, "--generations 2 --gate-games 0")
    assert "generation 1:" not in printed
    assert "generation 2:" in printed
    assert Path("out.txt").read_text() != first


@needs_build
def test_out_is_replaced_only_by_better_weights(train, monkeypatch):
    from network import Network

    monkeypatch.setattr("train.GATES", {"bttc": ("budget=1", [["--turn-ms", "60000"]])})
    good = built_in("bttc").text()
    Path("out.txt").write_text(good)
    assert "verdict worse" in train("bttc", "--generations 1 --new")
    assert Path("out.txt").read_text() == good

    Path("out.txt").write_text(Network("bttc").text())
    assert "verdict better" in train("bttc", "--generations 1 --run other --rate 0.1")
    assert Path("out.txt").read_text() == Path("other/new.txt").read_text()


@needs_build
def test_another_file_is_not_taken_for_out(train):
    Path("out.txt").write_text("notes")
    with pytest.raises(SystemExit):
        train("bttc", "--generations 1 --gate-games 0")
    assert Path("out.txt").read_text() == "notes"
    assert not Path("run").exists()


def test_the_exported_kernels_compute_what_was_trained():
    from network import evaluate

    Path("main.cpp").write_text(EVALUATE)
    includes = [f"-I{ROOT}/export/common", f"-I{ROOT}/src"]
    subprocess.run(["c++", "-std=c++17", *includes, "main.cpp"], check=True)
    # Small weights go to the kernel for AVX2, and large ones to the plain one.
    for network in built_in("bttc", 9), built_in("voronoi", 45):
        Path("weights.txt").write_text(network.text())
        inputs = torch.randint(64, (1, 768), dtype=torch.uint8)
        expected = evaluate(network.layers(), inputs).flatten().tolist()
        printed = subprocess.check_output("./a.out", input=inputs.numpy().tobytes())
        assert max(expected) - min(expected) > 2
        assert [float(word) for word in printed.split()] == pytest.approx(expected, abs=0.15)


@pytest.mark.parametrize("largest", [9, 45])
def test_written_weights_can_be_read_back(largest):
    from network import Network

    written, read = Network("bttc", largest), Network("bttc", largest)
    read.read(written.text())
    assert read.text() == written.text()
