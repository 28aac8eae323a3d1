"""From trained weights to the files in models/."""

import warnings
from copy import deepcopy
from io import BytesIO
from pathlib import Path
from typing import Any

import onnx
import onnxslim
import torch
from torch import Tensor, nn

from training.faces import FaceNet
from vision.faces import INPUT
from vision.network import FORMAT


class _FromBytes(nn.Module):
    """The detector, taking a picture as the app holds it."""

    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, pixels: Tensor) -> Tensor:
        found: Tensor = self.model(pixels.permute(0, 3, 1, 2).float() / 255)
        return found


def _write(model: nn.Module, example: Tensor, free: dict[str, dict[int, str]], path: Path) -> None:
    raw = BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            model.eval(), (example,), raw, input_names=[*free], dynamic_axes=free, opset_version=17, dynamo=False
        )
    graph = onnxslim.slim(onnx.load_from_string(raw.getvalue()))
    onnx.helper.set_model_props(graph, {"dicecam_role": path.stem, "dicecam_format": FORMAT})
    onnx.save(graph, path.with_suffix(".part"), format="protobuf")
    path.with_suffix(".part").replace(path)


def export_detector(model: Any, folder: Path) -> None:
    model = deepcopy(model).eval().to(memory_format=torch.contiguous_format)
    torch.save({"model": deepcopy(model).half(), "train_args": {"task": "detect"}}, folder / "detector.pt")
    head = model.fuse(verbose=False).model[-1]
    head.export, head.dynamic, head.format = True, True, "onnx"
    example = torch.zeros(1, 96, 128, 3, dtype=torch.uint8)
    _write(_FromBytes(model), example, {"pixels": {1: "height", 2: "width"}}, folder / "detector.onnx")


def export_faces(model: FaceNet, folder: Path) -> None:
    halved = {name: value.half() if value.is_floating_point() else value for name, value in model.state_dict().items()}
    torch.save(halved, folder / "faces.pt")
    _write(model, torch.zeros(2, INPUT, INPUT, 3, dtype=torch.uint8), {"views": {0: "count"}}, folder / "faces.onnx")
