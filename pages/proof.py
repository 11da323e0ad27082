"""Why must it stop?"""

from dataclasses import replace

import streamlit as st

from perceptron_core.course.task import MOVES
from perceptron_core.player.controls import choice_control
from perceptron_core.player.messages import Set
from perceptron_core.web.host.tab import tab
from perceptron_core.web.panels.formal import formal_panel
from perceptron_core.web.panels.player import player
from perceptron_core.web.panels.settings import scene_menus
from perceptron_core.web.widgets.controls import (
    button,
    offer_plain_rule,
    offer_starter,
    show_control,
)

control = choice_control(tab().state, "move")
titles = control.field.options or {}
in_row = {name: titles[name] for name in (*MOVES["proof"][1], control.value)}
with st.container(horizontal=True, key="menus"):
    shown = control._replace(field=replace(control.field, options=in_row))
    show_control(shown, "row", label_visibility="collapsed")
    with st.popover("More", key=f"more than {control.value}"):
        for name in [name for name in titles if name not in in_row]:
            button(titles[name], Set("choice", "move", name))
    st.space("stretch")
    scene_menus()

run = tab().run()
if control.value == "formal":
    formal_panel()
elif run.rule.has_many_classes:
    offer_starter(
        "This proof is drawn for two classes, and your scene has more. The page Beyond separable "
        "shows those."
    )
elif "proof" not in run.rule.pictures:
    offer_plain_rule("This proof is about the plain rule")
elif not len(run.data):
    offer_starter("The proof needs points to work on.")
else:
    player()
