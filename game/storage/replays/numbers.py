"""A column of whole numbers as bytes that compress well."""

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]

MOST_DIFFERENCES = 2  # Smooth motion has second differences near zero.


def pack(numbers: Numbers) -> bytes:
    """Two bytes say how often it was differenced and how wide it is. The lowest byte of every number comes next."""
    if not numbers.any():
        return bytes(2)
    forms = [numbers]
    for _ in range(MOST_DIFFERENCES):
        forms.append(forms[-1].copy())
        forms[-1][1:] -= forms[-2][:-1]
    bits = [np.log2(np.abs(form.astype(np.float32)) + 1).sum() for form in forms]
    differences = bits.index(min(bits))
    best = forms[differences]
    folded = ((best << 1) ^ (best >> 63)).astype("<u8")  # 0, -1, 1, -2 become 0, 1, 2, 3.
    width = (int(folded.max()).bit_length() + 7) // 8
    return bytes((differences, width)) + folded.view(np.uint8).reshape(-1, 8)[:, :width].T.tobytes()


def unpack(data: bytes, count: int) -> Numbers:
    """Raises ValueError."""
    if len(data) < 2 or data[0] > MOST_DIFFERENCES or data[1] > 8 or len(data) != 2 + data[1] * count:
        raise ValueError("a column has the wrong length")
    wide = np.zeros((count, 8), np.uint8)
    wide[:, : data[1]] = np.frombuffer(data, np.uint8, offset=2).reshape(data[1], count).T
    folded = wide.view("<u8").ravel()
    numbers: Numbers = (folded >> 1).astype(np.int64) ^ -(folded & 1).astype(np.int64)
    for _ in range(data[0]):
        numbers = numbers.cumsum()
    return numbers
