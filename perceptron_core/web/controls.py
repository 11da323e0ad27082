"""Controls that several pages use."""

from collections.abc import Mapping

import streamlit as st

from perceptron_core.web import address, session


def switch(title: str, options: Mapping[str, str], key: str) -> str:
    """A row of buttons of which one is always down. The first is, to begin with."""
    first = next(iter(options))
    chosen = st.segmented_control(
        title,
        list(options),
        default=address.linked(key, first, options),
        required=True,
        format_func=options.__getitem__,
        label_visibility="collapsed",
        wrap=True,
        key=key,
        persist_state="session",
    )
    return chosen or first


def two_classes_offer(why: str) -> None:
    """Stand in for a view that cannot show the user's many classes."""
    st.info(f"{why}, and your scene has more. The page Beyond separable shows those.")
    st.button("Load the starter points", on_click=session.load_example, args=("opening",))
