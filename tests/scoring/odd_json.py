"""JSON that no game expects."""

import json

from hypothesis import strategies as st

from scorekeeper.scoring.protocol import answer_line

ODD_JSON = [
    *(b"null", b"true", b"false", b"0", b"-1", b"4.0", b"0.5", b"-0.0", b"1e400", b"1e308", b"NaN"),
    *(b"9" * 4300, b"-" + b"9" * 4300, b"9" * 4301, b'""', b'"4"', b'"%(x)s"', b'"\\ud800"', b'"\xff"'),
    *(b"[]", b"{}", b"[null]", b"[[], {}]", b'{"\\udfff": 1}', b"1e-320"),
    *(b"[" * depth + b"]" * depth for depth in (500, 5000)),
]
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("a5%\0−\ud800", max_size=3),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["game", "scores", "5"]), inner)
    ),
    max_leaves=5,
)


def with_a_hole(value):
    """Copies of the value, each with one part of it replaced by "HOLE"."""
    yield "HOLE"
    if isinstance(value, dict):
        for key, part in value.items():
            yield from (value | {key: holed} for holed in with_a_hole(part))
    elif isinstance(value, list):
        for index, part in enumerate(value):
            yield from ([*value[:index], holed, *value[index + 1 :]] for holed in with_a_hole(part))


def assert_answered_or_refused(line):
    answer = answer_line(line)
    assert set(answer) in ({"error", "deal"}, {"deals", "totals", "finished", "places"})
    json.dumps(answer, allow_nan=False)
