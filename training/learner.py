"""Proximal policy optimisation (Schulman et al., 2017) on a Batch.

No step reads a result back or changes a shape, so a GPU can replay each as a recorded graph.
"""

import torch
from batch import GIVEN_UP, Batch
from network import Network, evaluate
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

CLIP = 0.2
MUON_RATE = 0.004
ADAM_RATE = 0.0005


def orthogonalised(matrices: Tensor) -> Tensor:
    """The Newton-Schulz iteration of the Muon optimiser (Jordan et al., 2024)."""
    result = matrices / (matrices.square().sum((1, 2), keepdim=True).sqrt() + 1e-12)
    for _ in range(5):
        gram = result @ result.transpose(1, 2)
        polynomial = torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        result = torch.baddbmm(result, polynomial, result, beta=3.4445)
    return result


class Ppo:
    def __init__(self, network: Network, batch: Batch, minibatch: int) -> None:
        device = batch.inputs.device
        self.network = network
        self.batch = batch
        self.game = batch.game
        self.dtype = torch.float16 if device.type == "cuda" else torch.float32
        self.bits = 1 << torch.arange(4 * self.game.actions_per_direction + 1, device=device)
        self.discounts = torch.tensor(self.game.discounts, dtype=torch.float32, device=device)

        self.values = torch.zeros_like(batch.mix)
        # By row: the action, its log probability, its advantage, the legal actions, and the
        # values' targets. One array, so that a minibatch takes one lookup.
        self.lessons = torch.zeros(batch.steps, batch.rows, 6, device=device)
        self.chosen = torch.zeros(minibatch, dtype=torch.int64, device=device)
        # The share of the first learning rate that applies now, and the weight of entropy.
        self.rate = torch.ones((), device=device)
        self.entropy = torch.zeros((), device=device)
        # Sums of: rows, entropy, squared change of log probability, value loss.
        self.totals = torch.zeros(4, device=device)

        self.small = [network.hidden_biases, network.output, network.output_biases]
        self.momentum = torch.zeros_like(network.hidden)
        self.moments = torch.zeros(2, sum(part.numel() for part in self.small), device=device)
        self.moments[1] = 1

    def read(self, outputs: Tensor, legal: Tensor) -> tuple[Tensor, Tensor]:
        """The actions' log probabilities, and the values, of which a chance is still a logit."""
        count = self.game.actions_per_direction
        steps, pooled = torch.split(outputs[:, :, : count + 3], [count, 3], 2)
        stay, values = torch.split(pooled.mean(1), [1, 2], 1)
        logits = torch.cat([steps.flatten(1), stay], 1)
        return logits.masked_fill((legal[:, None] & self.bits) == 0, -1e4).log_softmax(1), values

    @torch.no_grad()
    def collect(self) -> None:
        batch = self.batch
        layers = self.network.layers(self.dtype)
        for step in range(batch.steps + 1):
            policy, values = self.read(evaluate(layers, batch.inputs[step]), batch.legal[step])
            self.values[step] = values
            if step == batch.steps:
                break
            actions = (
                policy - torch.empty_like(policy).exponential_().clamp_min(1e-9).log()
            ).argmax(1)
            batch.actions[step] = actions
            self.lessons[step, :, 1] = policy.gather(1, actions[:, None])[:, 0]
            batch.advance(step)
        if self.game.has_chance:
            self.values[:, :, 0].sigmoid_()
        self.estimate_advantages()

    def estimate_advantages(self) -> None:
        batch = self.batch
        is_used = batch.legal[:-1] != 0
        rows = batch.next.clamp_min(0).long()[:, :, None].expand(-1, -1, 2)
        discounts = (batch.next >= 0)[:, :, None] * self.discounts
        errors = batch.rewards + discounts * self.values[1:].gather(1, rows) - self.values[:-1]
        errors *= (is_used & (batch.next != GIVEN_UP))[:, :, None]
        discounts *= self.game.gae_lambda * is_used[:, :, None]
        for step in reversed(range(batch.steps - 1)):
            errors[step].addcmul_(discounts[step], errors[step + 1].gather(0, rows[step]))
        batch.advantages.copy_((errors * batch.mix[:-1]).sum(2))
        batch.share_advantages()
        spread = (batch.advantages.square().sum() / (is_used.sum() + 1)).sqrt() + 1e-6
        self.lessons[:, :, 0] = batch.actions
        self.lessons[:, :, 2] = batch.advantages / spread
        self.lessons[:, :, 3] = batch.legal[:-1]
        self.lessons[:, :, 4:6] = self.values[:-1] + errors

    def learn(self) -> None:
        """One step on the rows in `chosen`."""
        # Whole words are quicker to gather than bytes.
        inputs = self.batch.inputs.flatten(0, 1).view(torch.int64)[self.chosen].view(torch.uint8)
        lessons = self.lessons.flatten(0, 1)[self.chosen]
        actions, before, advantages, legal = lessons[:, :4].unbind(1)
        policy, values = self.read(evaluate(self.network.layers(self.dtype), inputs), legal.int())

        taken = policy.gather(1, actions.long()[:, None])[:, 0]
        change = taken - before
        ratio = change.clamp_max(2).exp()
        gain = torch.minimum(ratio * advantages, ratio.clamp(1 - CLIP, 1 + CLIP) * advantages)
        entropy = -(policy.exp() * policy).sum(1)
        if self.game.has_chance:
            chance = lessons[:, 4].clamp(0, 1)
            error = 4 * binary_cross_entropy_with_logits(values[:, 0], chance, reduction="none")
            error = error + 4 * (values[:, 1] - lessons[:, 5]).square()
        else:
            error = 0.5 * (values[:, 0] - lessons[:, 4]).square()
        is_used = (legal != 0).float()
        # Not a mean, whose gradients half precision would round to 0.
        loss = ((error - gain - self.entropy * entropy) * is_used).sum() / 64
        gradients = torch.autograd.grad(loss, [self.network.hidden, *self.small])
        with torch.no_grad():
            self.totals += (torch.stack([is_used, entropy, change.square(), error]) * is_used).sum(
                1
            )
            self.descend(gradients[0], torch.cat([each.flatten() for each in gradients[1:]]))

    def descend(self, hidden: Tensor, small: Tensor) -> None:
        """Muon for the hidden layers' weights, and Adam for the rest."""
        self.momentum.lerp_(hidden.nan_to_num(0, 0, 0), 0.1)
        direction = orthogonalised(self.momentum).add_(self.network.hidden, alpha=0.01)
        self.network.hidden.sub_(direction * (MUON_RATE * self.rate))

        small = small.nan_to_num(0, 0, 0)
        self.moments[0].lerp_(small, 0.1)
        self.moments[1].lerp_(small.square(), 0.01)
        steps = self.moments[0] / (self.moments[1].sqrt() + 1e-8) * (ADAM_RATE * self.rate)
        for part, step in zip(
            self.small, torch.split(steps, [part.numel() for part in self.small])
        ):
            part.sub_(step.view_as(part))

    def summary(self) -> str:
        """The means since the last summary."""
        entropy, change, error = (self.totals[1:] / self.totals[0].clamp_min(1)).tolist()
        self.totals.zero_()
        return f"entropy {entropy:.3f}, KL {change / 2:.4f}, value loss {error:.4f}"
