"""Render, train, export and evaluate. Stop it at any time: the same command goes on from where it was."""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import ceil
from pathlib import Path

from training.corrected import DataSetError, load_corrected
from training.evaluate import evaluate
from training.render.artwork import MissingArtworkError
from training.shelf import SHARD, StoredScene, load_shards, render_shard
from vision.detector import Detector
from vision.photo import PhotoError

# Scenes, then the detector's and the OCR network's steps.
FROM_SCRATCH = (28_000, 16_000, 37_000)
FINE_TUNING = (2_000, 400, 1_000)


def _arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--run", type=Path, help="where scenes, progress and results go")
    parser.add_argument("--start", type=Path, metavar="MODELS", help="go on from the checkpoints in this folder")
    parser.add_argument("--photos", type=Path, metavar="FOLDER", help="fine-tune on corrected photos from the app")
    for name in ("--scenes", "--detector-steps", "--face-steps"):
        parser.add_argument(name, type=int, metavar="N")
    parser.add_argument("--no-evaluation", action="store_true")
    return parser


def _render(folder: Path, count: int) -> list[StoredScene]:
    shards = ceil(count / SHARD)
    with ProcessPoolExecutor() as pool:
        for done, _ in enumerate(pool.map(partial(render_shard, folder), range(shards)), 1):
            print(f"scenes: {done * SHARD} of {shards * SHARD}", flush=True)
    return load_shards(sorted(folder.glob("*.zip")))


def _train(scenes: list[StoredScene], run: Path, start: Path | None, detector_steps: int, face_steps: int) -> None:
    os.environ["YOLO_OFFLINE"] = "1"  # before Ultralytics loads, or it looks up hosts and sends analytics
    import torch

    from training import detector, export, faces
    from training.loop import Course, averaged_weights

    torch.manual_seed(0)
    yolo, ocr = detector.from_checkpoint(start / "detector.pt") if start else detector.pretrained(), faces.FaceNet()
    if start:
        ocr.load_state_dict(torch.load(start / "faces.pt"))
    pace = 0.3 if start else 1
    models = run / "models"
    models.mkdir(exist_ok=True)
    detector.train(yolo, scenes, Course(run / "detector.state", detector_steps, 1e-3 * pace))
    yolo.load_state_dict(averaged_weights(run / "detector.state"))
    export.export_detector(yolo, models)
    trained = Detector(models / "detector.onnx")
    scenes = [faces.with_mistakes(scene, trained) for scene in scenes]
    faces.train(ocr, scenes, Course(run / "faces.state", face_steps, 2.5e-3 * pace))
    ocr.load_state_dict(averaged_weights(run / "faces.state"))
    export.export_faces(ocr, models)


def main() -> None:
    parser = _arguments()
    args = parser.parse_args()
    run = args.run or Path("runs", args.photos.resolve().name if args.photos else "continued" if args.start else "full")
    start = args.start or (Path("models") if args.photos else None)
    given = (args.scenes, args.detector_steps, args.face_steps)
    if any(number is not None and number < 1 for number in given):
        parser.error("the numbers of scenes and steps must be 1 or more")
    if start and not all((start / name).is_file() for name in ("detector.pt", "faces.pt")):
        parser.error(f"{start} must hold detector.pt and faces.pt")
    count, *steps = (
        own or usual for own, usual in zip(given, FINE_TUNING if args.photos else FROM_SCRATCH, strict=True)
    )
    try:
        photos = load_corrected(args.photos) if args.photos else []
        scenes = _render(run / "scenes", count)
    except (DataSetError, MissingArtworkError, PhotoError) as error:
        parser.error(str(error))
    if photos:  # a quarter of what is seen; the rendered rest keeps other dice from being forgotten
        scenes += photos * ceil(len(scenes) / 3 / len(photos))
    _train(scenes, run, start, *steps)
    print(f"The weights are in {run / 'models'}")
    if not args.no_evaluation:
        print(evaluate(run / "models"))


if __name__ == "__main__":
    main()
