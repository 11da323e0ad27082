"""Why must it stop?"""

from dataclasses import replace

import streamlit as st

from perceptron_core.course.task import MOVES
from perceptron_core.player.controls import choice_control
from perceptron_core.player.messages import Set
from perceptron_core.player.suitability import unsuited
from perceptron_core.web.host.tab import tab
from perceptron_core.web.panels.formal import formal_panel
from perceptron_core.web.panels.player import player
from perceptron_core.web.panels.settings import scene_menus
from perceptron_core.web.widgets.controls import (
    button,
    show_control,
    stands_in,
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

if control.value == "formal":
    formal_panel()
elif not stands_in(unsuited("proof", control.value, tab().run())):
    player()
