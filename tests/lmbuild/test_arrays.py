import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lmbuild.arrays import Pieces, stable_order
from lmbuild.packing.bits import pack_records


@given(st.lists(st.integers(0, 2**63 - 1) | st.integers(0, 3)))
def test_stable_order_is_a_stable_argsort(values):
    keys = np.array(values, dtype=np.int64)
    assert stable_order(keys).tolist() == np.argsort(keys, kind="stable").tolist()


@given(st.lists(st.binary(min_size=1, max_size=70), min_size=1), st.data())
def test_pieces_join_like_bytes(pieces, data):
    numbers = data.draw(st.lists(st.integers(0, len(pieces) - 1)))
    assert Pieces(pieces).join(np.array(numbers, dtype=np.int64)) == b"".join(pieces[n] for n in numbers)


@given(st.lists(st.integers(0, 57), min_size=1, max_size=4), st.integers(1, 30))
def test_packed_records_read_back(widths, records):
    columns = [np.random.default_rng(width).integers(0, 1 << width, records) for width in widths]
    packed = int.from_bytes(
        b"".join(pack_records(list(zip(columns, widths, strict=True)), records)), "little"
    )
    for record in range(records):
        for column, width in zip(columns, widths, strict=True):
            packed, value = divmod(packed, 1 << width)
            assert value == column[record]
    assert packed == 0
