"""The training loop of both networks: progress, a running average of the weights, and resume."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from training.render.chance import Rng

SAVE_EVERY_S = 60
WARM_UP = 100
COOL_DOWN = 0.4


@dataclass(frozen=True)
class Course:
    """The rate holds steady until the last COOL_DOWN of the steps, so a run can be made longer as it goes."""

    state: Path
    steps: int
    rate: float

    def rate_at(self, step: int) -> float:
        return self.rate * min(1, (step + 1) / WARM_UP, 0.01 + (1 - step / self.steps) / COOL_DOWN)


def mixed_precision() -> AbstractContextManager[object]:
    """bfloat16 about halves a step's time on a processor that has it, and is far slower on any other."""
    fast: AbstractContextManager[object] = torch.autocast(
        "cpu", torch.bfloat16, enabled=torch.cpu.get_capabilities().get("avx512_bf16", False)
    )
    return fast


def averaged_weights(state: Path) -> dict[str, Tensor]:
    weights: dict[str, Tensor] = torch.load(state)["average"]
    return weights


def fit(model: nn.Module, losses: Callable[[Rng], Tensor], course: Course) -> None:
    """Lower the sum of `losses`, which draws one batch, going on from `course.state` if it is there."""
    learning = [weight for weight in model.parameters() if weight.requires_grad]
    groups = [
        {"params": [weight for weight in learning if weight.ndim > 1], "weight_decay": 0.04},
        {"params": [weight for weight in learning if weight.ndim <= 1], "weight_decay": 0},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.97), use_buffers=True)
    first = 0
    if course.state.exists():
        state = torch.load(course.state)
        model.load_state_dict(state["model"])
        average.update_parameters(model)
        average.module.load_state_dict(state["average"])
        optimiser.load_state_dict(state["optimiser"])
        first = state["step"]
        if first >= course.steps:
            print(f"{course.state.stem}: already trained. To train anew, name another --run folder.")
    saved, recent = time.monotonic(), []
    for step in range(first, course.steps):
        for group in optimiser.param_groups:
            group["lr"] = course.rate_at(step)
        parts = losses(np.random.default_rng(step))
        optimiser.zero_grad()
        torch.autograd.backward(parts.sum())
        nn.utils.clip_grad_norm_(learning, 10)
        optimiser.step()
        recent.append(parts.detach().numpy())
        last = step + 1 == course.steps
        if step % 5 == 0 or last:
            average.update_parameters(model)
        if last or time.monotonic() - saved > SAVE_EVERY_S:
            weights = {"model": model.state_dict(), "average": average.module.state_dict()}
            torch.save(
                {**weights, "optimiser": optimiser.state_dict(), "step": step + 1}, course.state.with_suffix(".part")
            )
            course.state.with_suffix(".part").replace(course.state)
            left = (course.steps - step - 1) * (time.monotonic() - saved) / len(recent) / 60
            loss = " ".join(f"{part:.3f}" for part in np.mean(recent, axis=0))
            print(
                f"{course.state.stem}: step {step + 1} of {course.steps}, loss {loss}, {left:.0f} min left", flush=True
            )
            saved, recent = time.monotonic(), []
