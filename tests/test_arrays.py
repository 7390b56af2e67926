import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nestsum.support.arrays import median


@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=9))
def test_the_median_is_numpys(values):
    assert median(np.array(values)) == pytest.approx(np.median(values))
