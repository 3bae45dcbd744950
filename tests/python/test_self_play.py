"""The grandmasters' training, on the processor. docs/training.md has the full runs."""

import subprocess

import pytest

torch = pytest.importorskip("torch")

EVALUATE = """
#include <iostream>
#include "search/network.cpp"

int main() {
  const landgrab::Network network(
#include "weights.inc"
  );
  landgrab::NetworkInput input;
  std::cin.read(reinterpret_cast<char*>(&input), sizeof input);
  for (const auto& outputs : network.evaluate(input))
    for (float each : outputs) std::cout << each << ' ';
}
"""


@pytest.fixture(autouse=True)
def _with_the_trainer(root, monkeypatch):
    monkeypatch.syspath_prepend(root / "training")
    torch.set_num_threads(1)
    torch.manual_seed(1)


def test_a_few_steps_teach_it_to_take_cells():
    from batch import Batch
    from games import GAMES
    from learner import Ppo
    from network import Network

    def lead_over_walkers(network):
        games = Batch(GAMES["bttc"], blocks=2, steps=16, seed=2, device="cpu")
        Ppo(network, games, games.rows).collect()
        # The second block has three walkers in each game.
        return 100 * games.rewards[:, games.rows // 2 :, 1].sum(0).mean()

    batch = Batch(GAMES["bttc"], blocks=4, steps=8, seed=1, device="cpu")
    ppo = Ppo(Network(), batch, batch.rows)
    before = lead_over_walkers(ppo.network)
    for _ in range(20):
        ppo.collect()
        for rows in torch.randperm(batch.steps * batch.rows).split(batch.rows):
            ppo.chosen.copy_(rows)
            ppo.learn()
        batch.restart()
    assert lead_over_walkers(ppo.network) > before + 1.5


def test_the_bot_computes_what_was_trained(root, tmp_path, monkeypatch):
    import train
    from network import Network, evaluate

    words = "train voronoi --further --blocks 4 --seconds 0.2 --out weights.inc --checkpoint x.pt"
    monkeypatch.setattr("sys.argv", words.split())
    train.main()
    network = Network()
    network.load_state_dict(torch.load("x.pt"))
    inputs = torch.randint(64, (1, 768), dtype=torch.uint8)
    expected = evaluate(network.layers(torch.float32), inputs).flatten().tolist()

    (tmp_path / "main.cpp").write_text(EVALUATE)
    subprocess.run(["c++", "-std=c++17", f"-I{root}/src", "main.cpp"], check=True)
    printed = subprocess.check_output("./a.out", input=inputs.numpy().tobytes())
    assert max(expected) - min(expected) > 2
    assert [float(word) for word in printed.split()] == pytest.approx(expected, abs=0.15)


@pytest.mark.parametrize("largest", [9, 45])
def test_written_weights_can_be_read_back(largest):
    from network import Network

    written, read = Network(), Network()
    written.largest.fill_(largest)
    read.largest.fill_(largest)
    read.read(written.text())
    assert read.text() == written.text()
