"""The sidebar's choice of points: an example, a generator or a file."""

import streamlit as st

from perceptron_core import limits
from perceptron_core.data.examples import EXAMPLES
from perceptron_core.data.generators import GENERATORS, generate
from perceptron_core.errors import quoted
from perceptron_core.web import session
from perceptron_core.web.text import problem, remark
from perceptron_core.web.upload import upload_panel


def data_panel() -> None:
    """Load points in place of the present ones. Undo brings those back."""
    panels = {"Example": _examples, "Generate": _generators, "File": upload_panel}
    source = st.segmented_control(
        "Data",
        list(panels),
        default="Example",
        required=True,
        key="source",
        width="stretch",
        persist_state="session",
    )
    panels[source or "Example"]()


def _examples() -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for name, example in EXAMPLES.items():
            st.button(example.title, key=f"example_{name}", on_click=_load_example, args=(name,))
    space = session.workspace()
    if (linked := session.linked_example()) not in EXAMPLES and not space.sheet:
        problem(f"There is no example {quoted(linked)}. The examples are {', '.join(EXAMPLES)}.")
    for example in EXAMPLES.values():
        if example.title == space.scene.title.removesuffix(", edited"):
            remark(f"{example.title}: {example.about}")


def _load_example(name: str) -> None:
    session.save(session.workspace().load(EXAMPLES[name].make(), EXAMPLES[name].title))


def _generators() -> None:
    kind = st.selectbox(
        "Kind",
        list(GENERATORS),
        format_func=lambda name: GENERATORS[name].title,
        key="kind",
        on_change=_generate,
        persist_state="session",
    )
    knob = GENERATORS[kind].knob
    st.number_input(
        knob.title,
        float(knob.low),
        float(knob.high),
        float(knob.default),
        float(knob.step),
        format="%g",
        key=f"knob_{kind}",
        on_change=_generate,
        persist_state="session",
    )
    fields = [
        ("Points", "size", 2, limits.PAGE_POINTS, 40),
        ("Seed", "data_seed", 0, limits.SEED, 0),
    ]
    for column, (title, key, low, high, default) in zip(st.columns(2), fields, strict=True):
        column.number_input(
            title, low, high, default, key=key, on_change=_generate, persist_state="session"
        )
    st.button("Generate points", on_click=_generate, width="stretch")


def _generate() -> None:
    state = st.session_state
    kind, seed = state["kind"], state["data_seed"]
    generator = GENERATORS[kind]
    data = generate(kind, state["size"], seed, state.get(f"knob_{kind}", generator.knob.default))
    session.save(session.workspace().load(data, f"{generator.title}, seed {seed}"))
