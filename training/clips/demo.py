"""Make the app's demo videos: `python -m training.clips.demo`. Needs the ffmpeg program."""

import json
import subprocess
from pathlib import Path

import numpy as np

from training.clips.film import FPS, Film, Piece, Shots
from training.clips.games import BowlingMatch
from training.clips.studio import Studio
from training.render.stage import Camera
from vision.reading import DiceKind

FOLDER = Path(__file__).parents[2] / "sample_images" / "clips"
CAMERA = Camera(960, 540, 40, 15, 36)
ROLLS = (8, 2, 10, 8, 1)
CROSSWORD = ("COMET", "..A..", "..P..", "..L..", "..E..", ".....", "FISH.")
LEFTOVERS, RESPILL = "JKVBGDRUA", "BIRDGUYKA"


def _film(kind: DiceKind) -> Film:
    rng = np.random.default_rng(0)
    studio = Studio(rng, kind, CAMERA)
    studio.dice = studio.dice.in_colours((0.92, 0.9, 0.84), (0.08, 0.07, 0.07))
    return Film(rng, studio, grain=1)


def word_turn(film: Film) -> Shots:
    """A spill, three words, a re-spill of the leftovers, and a fourth word."""
    laid: list[Piece] = []

    def spell(rows: tuple[str, ...], left: float, top: float) -> Shots:
        for row, line in enumerate(rows):
            for column, letter in enumerate(line):
                if letter != ".":
                    x, y, _ = CAMERA.project(np.array([left + 1.06 * column, top - 1.06 * row, 1.0]))
                    piece = next(piece for piece in film.showing(letter) if piece not in laid)
                    yield from film.set_out(piece, complex(round(x), round(y)))
                    laid.append(film.pieces[-1])
            if line.strip(".") and (row + 1 == len(rows) or len(line.strip(".")) > 1 or not rows[row + 1].strip(".")):
                yield from film.withdraw()
                yield from film.wait(1.2)

    film.landing = (0.5, 0.92)
    yield from film.wait(1.5)
    yield from film.throw([*"".join(CROSSWORD).replace(".", ""), *LEFTOVERS])
    yield from film.wait(2)
    yield from spell(CROSSWORD, -10, 4.6)
    yield from film.pick_up([piece for piece in film.pieces if piece not in laid])
    yield from film.wait(0.8)
    yield from film.throw(list(RESPILL))
    yield from film.wait(2)
    yield from spell(("BIRD",), -5.2, -3.9)
    yield from film.wait(1)


def save(shots: Shots, path: Path, camera: Camera = CAMERA, quality: int = 25) -> None:
    """As H.264. A lower `quality` is better, and keeps more of the grain."""
    source = f"-f rawvideo -pix_fmt rgb24 -s {camera.width}x{camera.height} -r {FPS} -i -"
    coding = f"-c:v libx264 -preset veryfast -crf {quality} -pix_fmt yuv420p -movflags +faststart"
    label = ("-metadata", "comment=Rendered by dicecam. No real dice or people.")
    command = ["ffmpeg", "-v", "error", "-y", *source.split(), *coding.split(), *label, str(path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as ffmpeg:
        assert ffmpeg.stdin is not None
        for pixels in shots:
            ffmpeg.stdin.write(pixels.tobytes())
    if ffmpeg.returncode:
        raise SystemExit(f"ffmpeg could not write {path}")


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    bowling = _film("bowling")

    def bowling_shots() -> Shots:
        yield from bowling.wait(1.5)
        yield from BowlingMatch(bowling, rolls=ROLLS).shots()
        yield from bowling.pass_over(bowling.size / 2, pause=0.5)
        yield from bowling.wait(1)

    save(bowling_shots(), FOLDER / "bowling.mp4")
    save(word_turn(_film("letters")), FOLDER / "letters.mp4")
    truth = {
        "note": "Rendered, not filmed. For tests only.",
        "bowling.mp4": {"rolls": ROLLS},
        "letters.mp4": {"spills": 2, "words": ["BIRD", "COMET", "FISH", "MAPLE"]},
    }
    (FOLDER / "truth.json").write_text(json.dumps(truth, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
