"""The Proof page: the theorem, its moves as typeset mathematics, and their player."""

import streamlit as st

from perceptron_core.player.narration import Narrator
from perceptron_core.player.proof import ProofPlayback
from perceptron_core.web import session
from perceptron_core.web.controls import switch, two_classes_offer
from perceptron_core.web.scene_player import scene_player

MOVES = {
    "theorem": "Theorem",
    "progress": "1 Progress",
    "growth": "2 Growth",
    "squeeze": "3 Squeeze",
    "minsky": "Minsky's view",
    "formal": "Formal statement",
}


def move_choice() -> str:
    """The move on show."""
    return switch("Move", MOVES, "move")


def statement(move: str) -> None:
    """In the short forms from zero at rate 1, and in the general forms otherwise."""
    run = session.current_run()
    is_general = any(run.trace.rule.start) or run.settings.rate != 1
    with st.container(key="statement", gap="xxsmall"):
        for line in _lines(is_general)[move]:
            st.markdown(line)


def proof_player(move: str) -> None:
    """The move on the user's scene, if the proof is about that scene's rule."""
    run = session.current_run()
    if run.data.classes:
        two_classes_offer("This proof is drawn for two classes")
        return
    if not run.has_envelopes:
        st.info(
            "This proof is about adding z to w, and your scene uses reflection, which has no "
            "envelopes and no bound. Its own argument is on the Weight space page."
        )
        st.button("Use the perceptron rule", on_click=session.adjust, args=("rule", "perceptron"))
        return
    if not len(run.data):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("The proof needs points to work on.", width="content")
            st.button("Load the starter points", on_click=session.load_example, args=("opening",))
        return
    scene_player(lambda scene, run: ProofPlayback(Narrator(run), move, scene.aim), move)


def _lines(is_general: bool) -> dict[str, list[str]]:
    rate, square = (r"\eta ", r"\eta^2 ") if is_general else ("", "")
    shadow = r"\langle u,w\rangle"
    floor = r"\langle u,w_0\rangle + m\eta\gamma" if is_general else r"m\gamma"
    ceiling = r"\|w_0\|^2 + m\eta^2R^2" if is_general else "mR^2"
    reach = rf"\sqrt{{{ceiling}}}" if is_general else r"\sqrt{m}\,R"
    result = rf"{floor} \le {reach}" if is_general else r"m \le R^2/\gamma^2"
    ending = (
        r"The left end grows like $m$ and the right like $\sqrt{m}$, so they must cross"
        if is_general
        else rf"Squaring the two ends gives ${result}$"
    )
    start = "from $w_0$ at rate $\\eta$" if is_general else "from $w = 0$"
    return {
        "theorem": [
            r"**Assume** that every signed point $z = y\,\tilde{x}$ has $\|z\| \le R$, and that "
            r"some unit vector $u$ has $u \cdot z \ge \gamma > 0$ for all of them.",
            rf"**Then**, {start} and in any order, the number of updates $m$ obeys "
            rf"${result}$, so the perceptron stops. Three moves show why.",
        ],
        "progress": [
            rf"**Every update lengthens the shadow of $w$ on $u$**, because it adds ${rate}z$, "
            r"and $u \cdot z \ge \gamma$.",
            rf"$\langle u,\,w + {rate}z\rangle = {shadow} + {rate}u \cdot z \ge {shadow} + "
            rf"{rate}\gamma$, and so after $m$ updates $\boxed{{{shadow} \ge {floor}}}$",
        ],
        "growth": [
            r"**$w$ cannot lengthen fast**, because an update happens only when "
            r"$w \cdot z \le 0$: the corner is at most 90°.",
            rf"$\|w + {rate}z\|^2 = \|w\|^2 + 2{rate}w \cdot z + {square}\|z\|^2 \le \|w\|^2 + "
            rf"{square}R^2$, and so after $m$ updates $\boxed{{\|w\|^2 \le {ceiling}}}$",
        ],
        "squeeze": [
            rf"**No shadow is longer than its vector** (Cauchy–Schwarz), which joins the first "
            rf"two moves. {ending}.",
            rf"$\boxed{{{floor} \le {shadow} \le \|w\| \le {reach}}}$",
        ],
        "minsky": [
            r"**The same squeeze as one number.** $G(w) = \langle u,w\rangle/\|w\|$ is a cosine. "
            r"Its top grows like $m$, and its bottom only like $\sqrt{m}$.",
            rf"$\boxed{{({floor}) \,/\, ({reach}) \le G(w) \le 1}}$"
            + (", where the floor holds once its top is not negative" * is_general),
        ],
    }
