"""Why must it stop?"""

import streamlit as st

from perceptron_core.player.proof_statement import statement
from perceptron_core.web.host.tab import tab
from perceptron_core.web.panels.formal import formal_panel
from perceptron_core.web.panels.player import player
from perceptron_core.web.panels.settings import scene_menus
from perceptron_core.web.widgets.controls import choose, offer_plain_rule, offer_starter

with st.container(horizontal=True):
    move = choose("move")
    st.space("stretch")
    scene_menus()

run = tab().run()
if move == "formal":
    formal_panel()
else:
    with st.container(key="statement", gap="xxsmall"):
        for line in statement(move, is_general=any(run.problem.start) or run.settings.rate != 1):
            st.markdown(line)
    if run.rule.has_many_classes:
        offer_starter(
            "This proof is drawn for two classes, and your scene has more. The page Beyond "
            "separable shows those."
        )
    elif "proof" not in run.rule.pictures:
        offer_plain_rule("This proof is about the plain rule")
    elif not len(run.data):
        offer_starter("The proof needs points to work on.")
    else:
        player()
