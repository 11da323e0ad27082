"""Perceptron Lab: the way between its pages."""

import streamlit as st

from perceptron_core.web import assets, component, navigation, session, text
from perceptron_core.web.exercise import linked_exercise


def main() -> None:
    pages, exercise = [navigation.page(path) for path in navigation.PAGES], linked_exercise()
    page = st.navigation(pages, position="hidden" if "nav" in exercise.hidden else "top")
    st.set_page_config(f"{page.title} · Perceptron Lab", str(assets.ICON), layout="wide")
    st.logo(str(assets.LOGO), icon_image=str(assets.ICON))
    text.page_styles()
    session.enter_page(page.url_path)
    with st.container(key="link-problem"):
        if problem := session.link_problem() or exercise.problem:
            text.problem(problem)
    page.run()
    component.hold_address()


# Given a script instead of a function, Streamlit sends a cold server's first deep link straight
# to pages/, past the navigation.
app = st.App(main, routes=assets.routes(navigation.PAGES), on_script_error=text.unexpected)
