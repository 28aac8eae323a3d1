from hypothesis import strategies as st

from scoring.bowling import Pad
from scoring.grid import LETTER_FACES, Grid

faces = st.sampled_from(sorted(LETTER_FACES))
grids = st.dictionaries(st.tuples(st.integers(0, 5), st.integers(0, 5)), faces, max_size=22).map(Grid)


@st.composite
def pads(draw):
    pad = Pad()
    for _ in range(draw(st.integers(0, 21))):
        if not pad.finished:
            pad = pad.roll(draw(st.just(pad.standing) | st.integers(0, pad.standing)))
    return pad
