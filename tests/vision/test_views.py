import cv2
import numpy as np
import pytest

from vision.plane import Plane
from vision.views import FACE, VIEW, Window, flatness


@pytest.mark.parametrize("size", [20, 60, 400])
@pytest.mark.parametrize("facing", [0, -0.85j, 0.6 - 0.5j])
def test_a_foreshortened_face_of_any_size_comes_out_square_and_centred(size, facing):
    window, pixels = Window(500.3 + 380.6j, size, 30, facing), np.zeros((800, 1000, 3), np.uint8)
    corners = [window.centre + window.to_picture(corner * size / 2) for corner in (1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j)]
    outline = np.array([(at.real * 16, at.imag * 16) for at in corners], np.int32)
    cv2.fillPoly(pixels, [outline], (255, 255, 255), cv2.LINE_8, 4)
    left, top, width, height = cv2.boundingRect((window.cut(pixels)[..., 0] > 200).astype(np.uint8))
    assert (left + width / 2, top + height / 2) == pytest.approx((VIEW / 2, VIEW / 2), abs=1)
    assert (width, height) == pytest.approx((FACE, FACE), abs=3)


def test_a_face_seen_from_sixty_degrees_is_half_as_high():
    window = Window(0, 40, 0, -1j * np.sin(np.radians(60)))
    assert flatness(window.facing) == pytest.approx(0.5)
    assert window.to_picture(2 + 2j) == pytest.approx(2 + 1j)
    assert window.to_view(2 + 1j) == pytest.approx(2 + 2j)


@pytest.mark.parametrize("centre", [-50 - 50j, 900 + 20j])
def test_a_window_may_lie_off_the_picture(centre):
    assert (Window(centre, 300).cut(np.full((30, 40, 3), 7, np.uint8)) == 7).all()


def test_the_plane_gives_the_tilt_and_ignores_a_side_face():
    places = np.array([100 + 100j, 900 + 150j, 500 + 400j, 150 + 650j, 1000 + 600j, 520 + 430j])
    facings = -1j * np.sin(np.radians(56)) + (places - places.mean()) / 50 / 64
    sizes = 50 * np.exp((places - places.mean()).imag / 2000)
    plane = Plane.fit(places, sizes, np.append(facings[:-1], 0.5j))
    assert plane.tilt == pytest.approx(56, abs=1)
    assert plane.facing_at(places[0]) == pytest.approx(facings[0], abs=0.02)
    assert plane.size_at(places[3]) / plane.size_at(places[0]) == pytest.approx(sizes[3] / sizes[0], rel=0.06)
