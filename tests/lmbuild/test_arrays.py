import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lmbuild.arrays import StringTable, order_by
from lmbuild.estimation.numbering import Numbering, find_tokens
from lmbuild.packing.bits import pack_records


@given(st.lists(st.tuples(*[st.integers(0, 2**32 - 1) | st.integers(0, 1)] * 3)))
def test_order_by_is_a_stable_argsort(rows):
    fields = [(column, 32) for column in np.array(rows, dtype=np.uint32).reshape(-1, 3).T]
    assert order_by(fields).tolist() == sorted(range(len(rows)), key=rows.__getitem__)


@given(st.lists(st.text(max_size=40), min_size=1), st.data())
def test_pieces_join_like_strings(pieces, data):
    numbers = data.draw(st.lists(st.integers(0, len(pieces) - 1)))
    joined = StringTable([(pieces, " ")]).join(np.array(numbers, dtype=np.int64))
    assert joined.tobytes().decode() == "".join(f"{pieces[n]} " for n in numbers)


@given(st.lists(st.lists(st.sampled_from([b"a", b"b" * 7, b"c" * 15, b"\xff\x1c", b" ", b"\t\n"]))))
def test_numbering_is_by_first_appearance(blocks):
    numbering, expected = Numbering([]), {}
    for text in map(b"".join, blocks * 2):
        assert numbering.number(find_tokens(text)).tolist() == [
            expected.setdefault(t, len(expected)) for t in text.split()
        ]


@given(st.lists(st.integers(0, 57), min_size=1, max_size=4), st.integers(1, 30))
def test_packed_records_read_back(widths, records):
    columns = [np.random.default_rng(width).integers(0, 1 << width, records) for width in widths]
    packed = int.from_bytes(
        pack_records(list(zip(columns, widths, strict=True)), slice(0, records)), "little"
    )
    for record in range(records):
        for column, width in zip(columns, widths, strict=True):
            packed, value = divmod(packed, 1 << width)
            assert value == column[record]
    assert packed == 0
