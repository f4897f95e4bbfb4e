import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factory.dataset.columns import COLUMN_TYPES, STRINGS
from factory.dataset.schema import SCHEMA, to_array

VALUES = {
    "string": st.text(),
    STRINGS: st.lists(st.none() | st.text(), max_size=3),
    "bool": st.booleans(),
    "int32": st.integers(-(2**31), 2**31 - 1),
    "int64": st.integers(-(2**63), 2**63 - 1),
    "float64": st.floats(allow_nan=False),
}


@pytest.mark.parametrize("name", {kind: name for name, kind in COLUMN_TYPES.items()}.values())
@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.data())
def test_a_packed_column_is_what_arrow_would_make(name, data):
    kind = COLUMN_TYPES[name]
    values = data.draw(st.lists(st.none() | VALUES[kind], max_size=20))
    packed = to_array(values, kind)
    packed.validate(full=True)
    assert packed == pa.array(values, SCHEMA.field(name).type)
