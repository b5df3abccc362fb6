"""How wide the visitor's window is. `head.js` tells it in a cookie."""

import streamlit as st

_NARROWEST, _MARGINS, _PHONE = 240, 50, 640  # pixels


def room(most: int, share: float = 1) -> int:
    """The pixels across for a figure, in the window as it was when it opened. On a phone, its `share` is all."""
    if not (sent := st.context.cookies.get("w2v_width", "")[:5]).isdecimal():
        return most
    return min(most, max(_NARROWEST, round(int(sent) * (share if int(sent) > _PHONE else 1)) - _MARGINS))


def on_a_phone() -> bool:
    return room(_PHONE - _MARGINS) < _PHONE - _MARGINS
