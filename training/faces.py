"""The OCR network, and the crops that it learns from."""

from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.augment import glinting, recoloured, shrunk
from training.loop import Course, fit, mixed_precision
from training.render.chance import Rng, log_uniform, pick
from training.shelf import StoredScene
from vision.detector import Detector
from vision.faces import FACE, INPUT, LETTERS, MARKS, NO_DIE, crop, mark_of, view
from vision.reading import Die, Pixels

BATCH, DICE_A_SCENE, FEATURES = 96, 4, 160


class FaceNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        layers: list[nn.Module] = []
        for depth, (before, after) in enumerate(pairwise((3, 32, 32, 64, 64, 128, 128, 128))):
            kernel = 4 if depth == 0 else 3
            layers += [
                nn.Conv2d(before, after, kernel, 2 - depth % 2, 1, bias=False),
                nn.BatchNorm2d(after),
                nn.ReLU(True),
            ]
        width = 128 * (INPUT // 16) ** 2
        self.body = nn.Sequential(
            *layers, nn.Flatten(), nn.Linear(width, FEATURES), nn.BatchNorm1d(FEATURES), nn.ReLU()
        )
        self.parts = [len(MARKS), 2, len(LETTERS) * 4, 3, 2]
        self.head = nn.Linear(FEATURES, sum(self.parts))

    def forward(self, views: Tensor) -> tuple[Tensor, ...]:
        """From N x INPUT x INPUT x 3 bytes to the fields of `Looks`, with logits for chances while training."""
        pixels = views.float().permute(0, 3, 1, 2)
        edge = (INPUT - FACE) // 2
        face = pixels[..., edge:-edge, edge:-edge]
        # The face sets the contrast; the floor keeps a blank's noise from being blown up into a mark.
        level = face.mean((2, 3), keepdim=True)
        spread = (face - level).square().mean((1, 2, 3), keepdim=True).sqrt()
        features = self.body(((pixels - level) / (spread + 0.06 * level.mean(1, keepdim=True) + 3)).clamp(-4, 4))
        logits, edges, tops, boxes, facings = self.head(features).split(self.parts, 1)
        chances = logits if self.training else logits.softmax(1)
        return chances, edges, tops.reshape(-1, len(LETTERS), 4), boxes, facings, features


def _turn(rng: Rng) -> float:
    return rng.normal(0, 15) if rng.random() < 0.5 else rng.uniform(0, 360)


def _die(rng: Rng, pixels: Pixels, die: Die, turned: bool) -> tuple[Pixels, list[float]]:
    """A view as sloppy as the detector's, and its class, up, offsets, log size, facing, and whether that is known."""
    sloppy = 2 if rng.random() < 0.2 else 1
    off, zoom, turn = np.clip(rng.normal(0, 0.045 * sloppy, 2), -0.22, 0.22), rng.normal(0, 0.075 * sloppy), _turn(rng)
    size = die.size * np.exp(-zoom)
    seen = view(crop(pixels, die.x - off[0] * size, die.y - off[1] * size, size), turn)
    if rng.random() < (0.3 if die.face.isdigit() else 0.06):
        seen = glinting(rng, seen)
    offset, facing = np.array([complex(*off), die.facing]) * np.exp(-1j * np.radians(turn))
    mark, up = mark_of(die.face), np.radians(die.up - turn)
    # Letters are never mirrored: the reader knows a mirror image by how badly they read.
    if mark not in (*LETTERS, "spare") and rng.random() < 0.5:
        seen, offset, facing, up = seen[:, ::-1], -offset.conjugate(), -facing.conjugate(), -up
    return seen, [MARKS.index(mark), up, offset.real, offset.imag, zoom, facing.real, facing.imag, turned]


def _no_die(rng: Rng, scene: StoredScene, pixels: Pixels) -> tuple[float, float, float] | None:
    way = rng.random()
    if way < (0.5 if scene.dice else 0.8) and scene.decoys:
        x, y, size = pick(rng, scene.decoys)
        x, y, size = x + rng.normal(0, 0.05) * size, y + rng.normal(0, 0.05) * size, size * log_uniform(rng, 0.75, 1.25)
    elif way < 0.7 and scene.dice:  # between dice, one pip, or several dice as one
        die = pick(rng, scene.dice)
        scale = pick(rng, (1, 0.35, 2.3), (3, 1, 1))
        x, y = np.array([die.x, die.y]) + rng.normal(0, 0.25 if scale < 1 else 0.6, 2) * die.size
        size = die.size * scale * log_uniform(rng, 0.85, 1.15)
    else:  # the busiest of a few spots, since a bare table teaches nothing
        spots = (rng.uniform(0.05, 0.95, (3, 2)) * pixels.shape[1::-1]).astype(int).tolist()
        x, y = max(spots, key=lambda at: cv2.getRectSubPix(pixels, (24, 24), at)[..., 1].std())
        size = log_uniform(rng, 16, 80)
    on_a_die = any(
        np.hypot(die.x - x, die.y - y) < 0.42 * die.size and 0.5 < size / die.size < 1.8 for die in scene.dice
    )
    return None if on_a_die else (x, y, size)


def with_mistakes(scene: StoredScene, detector: Detector) -> StoredScene:
    """What the detector finds in a scene without dice is what this network must learn to turn down."""
    if scene.dice:
        return scene
    mistakes = [(find.x, find.y, find.size) for find in detector.find(scene.pixels, 0.6)[:6]]
    return replace(scene, decoys=[*scene.decoys, *mistakes * (1 + len(scene.decoys) // 3)])


def _batch(rng: Rng, scenes: list[StoredScene]) -> tuple[Tensor, Tensor]:
    examples: list[tuple[Pixels, list[float]]] = []
    while len(examples) < BATCH:
        scene = pick(rng, scenes)
        pixels = recoloured(rng, scene.pixels)
        chosen = [scene.dice[index] for index in rng.permutation(len(scene.dice))]
        lettered = bool(chosen) and chosen[0].face in LETTERS  # 27 classes want more examples than 6
        factor = min(1, rng.uniform(14, 28) / chosen[0].size) if chosen and rng.random() < 0.15 else 1
        small = pixels if factor == 1 else shrunk(pixels, factor)
        examples += [
            _die(rng, small, die.scaled(factor), scene.turned) for die in chosen[: DICE_A_SCENE * (1 + lettered)]
        ]
        for _ in range(int(rng.integers(1, 3)) if chosen else 4):
            if spot := _no_die(rng, scene, pixels):
                examples.append((view(crop(pixels, *spot), _turn(rng)), [MARKS.index(NO_DIE), *[0] * 7]))
    views, targets = zip(*examples[:BATCH], strict=True)
    return torch.from_numpy(np.stack(views)), torch.tensor(np.array(targets, np.float32))


def train(model: FaceNet, scenes: list[StoredScene], course: Course) -> None:
    model.train().to(memory_format=torch.channels_last)

    def losses(rng: Rng) -> Tensor:
        views, targets = _batch(rng, scenes)
        with mixed_precision():
            logits, edges, tops, boxes, facings, _ = (part.float() for part in model(views))
        marks, up, turned = targets[:, 0].long(), targets[:, 1], targets[:, 7] > 0
        waves = torch.stack([wave(up * times) for times in (1, 2, 4) for wave in (torch.cos, torch.sin)], 1)
        letters, dice = turned & (marks < len(LETTERS)), marks != MARKS.index(NO_DIE)
        return torch.stack(
            [
                functional.cross_entropy(logits, marks, label_smoothing=0.01),
                (edges - waves[:, 4:])[turned].square().sum() * 0.4 / BATCH,
                (tops[letters, marks[letters]] - waves[letters, :4]).square().sum() * 0.3 / BATCH,
                (boxes - targets[:, 2:5])[dice].abs().sum() * 0.7 / BATCH,
                (facings - targets[:, 5:7])[turned].abs().sum() * 1.2 / BATCH,
            ]
        )

    fit(model, losses, course)
