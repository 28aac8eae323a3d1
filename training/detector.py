"""The YOLO detector: Ultralytics' model, head and loss on the first layers of a pretrained ResNet-18."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor
from torchvision.models import resnet18
from ultralytics.cfg import get_cfg
from ultralytics.nn.tasks import DetectionModel

from training.augment import recoloured, shrunk
from training.loop import Course, fit, mixed_precision
from training.render.chance import Array, Rng, log_uniform, pick
from training.shelf import StoredScene
from vision.detector import CLASSES, WORKING_SIZE, class_of

SIDE, BATCH = 160, 16
FROZEN = 5
"""The stem and first stage keep their pretrained weights: they have seen real photos, and our scenes are not real."""
LAYERS = {
    "nc": len(CLASSES),
    "reg_max": 8,
    "activation": "torch.nn.ReLU()",
    "backbone": [
        [-1, 1, "TorchVision", [256, "resnet18", None, True, 3, True]],
        [0, 1, "Index", [128, 6]],
        [0, 1, "Index", [256, 7]],
    ],
    "head": [
        [2, 1, "Conv", [96, 1]],
        [-1, 1, "Conv", [96, 3]],
        [-1, 1, "nn.Upsample", [None, 2, "nearest"]],
        [[-1, 1], 1, "Concat", [1]],
        [-1, 1, "Conv", [48, 1]],
        [[7, 4], 1, "Detect", ["nc"]],
    ],
}


def pretrained() -> Any:
    model: Any = DetectionModel(dict(LAYERS), verbose=False)
    resnet = resnet18()
    resnet.load_state_dict(load_file(hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors")))
    # Ultralytics feeds 0 to 1, so ImageNet's normalisation is folded into the first layer.
    mean, spread = torch.tensor([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]])[..., None, None]
    resnet.conv1.weight.data /= spread
    resnet.bn1.running_mean += (resnet.conv1.weight.data * mean).sum((1, 2, 3))
    model.model[0].m = torch.nn.Sequential(*list(resnet.children())[:6], resnet.layer3[:1])
    model.names, model.args = dict(enumerate(CLASSES)), get_cfg(overrides={"cls": 1.5, "box": 5.0})
    return model


def from_checkpoint(path: Path) -> Any:
    model = torch.load(path, weights_only=False)["model"].float()
    return model.requires_grad_(True)


def _example(rng: Rng, scene: StoredScene) -> tuple[Array, Array]:
    """A SIDE x SIDE picture, and a row of class, x, y, width, height (0 to 1) for each die."""
    pixels = scene.pixels
    typical = float(np.median([die.size for die in scene.dice])) if scene.dice else rng.uniform(25, 70)
    wanted = WORKING_SIZE * (log_uniform(rng, 0.75, 1.3) if rng.random() < 0.7 else log_uniform(rng, 0.36, 2.8))
    scale = min(wanted / typical, 1.1)
    pixels = shrunk(pixels, scale)
    extent = np.array(pixels.shape[1::-1])
    turn = rng.normal(0, 10) if rng.random() < 0.3 else pick(rng, (0, 90, 180, 270), (12, 1, 1, 1))
    middle = extent / 2 + rng.uniform(-0.5, 0.5, 2) * (np.abs(extent - SIDE) + 8)
    move = cv2.getRotationMatrix2D(middle.tolist(), turn, 1)
    move[:, 2] = np.round(move[:, 2] + SIDE / 2 - middle)
    if rng.random() < 0.4:
        move[0] = np.array([0, 0, SIDE - 1]) - move[0]
    # A small scene repeats to fill the picture, and its dice with it.
    picture = cv2.warpAffine(recoloured(rng, pixels), move, (SIDE, SIDE), borderMode=cv2.BORDER_WRAP)
    copies = np.array([(across, down) for across in range(-2, 3) for down in range(-2, 3)]) * extent
    rows = []
    for die in scene.dice:
        centres = ((np.array([die.x, die.y]) + 0.5) * scale - 0.5 + copies) @ move[:, :2].T + move[:, 2] + 0.5
        for x, y in centres[((centres > 0) & (centres < SIDE)).all(1)] / SIDE:
            rows.append((class_of(die.face), x, y, die.size * scale / SIDE, die.size * scale / SIDE))
    return picture, np.array(rows, np.float32).reshape(-1, 5)


def train(model: Any, scenes: list[StoredScene], course: Course) -> None:
    model.train().to(memory_format=torch.channels_last)
    model.model[0].m[:FROZEN].eval().requires_grad_(False)
    model.model[-1].dfl.requires_grad_(False)
    criterion = model.init_criterion()
    scenes = [scene for scene in scenes if not scene.cocked]

    def losses(rng: Rng) -> Tensor:
        pictures, labels = zip(*(_example(rng, pick(rng, scenes)) for _ in range(BATCH)), strict=True)
        rows = torch.from_numpy(np.concatenate(labels))
        owners = torch.from_numpy(np.repeat(np.arange(BATCH, dtype=np.float32), [len(label) for label in labels]))
        with mixed_precision():
            found = model(torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2) / 255)
        found |= {part: found[part].float() for part in ("boxes", "scores")}
        parts: Tensor = criterion(found, {"batch_idx": owners, "cls": rows[:, 0], "bboxes": rows[:, 1:]})[0]
        return parts / BATCH

    fit(model, losses, course)
