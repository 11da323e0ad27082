"""Perceptron Lab: its pages, and the way between them."""

from pathlib import Path

import streamlit as st

from perceptron_core.web import assets, text

SCRIPTS = Path(__file__).resolve().parent / "pages"
PAGES = {
    "": ("Playground", "playground.py"),
    "or-example": ("OR example", "or_example.py"),
}


def main() -> None:
    pages = [
        st.Page(SCRIPTS / script, title=title, url_path=path or None, default=not path)
        for path, (title, script) in PAGES.items()
    ]
    page = st.navigation(pages, position="top")
    st.set_page_config(f"{page.title} · Perceptron Lab", str(assets.ICON), layout="wide")
    st.logo(str(assets.LOGO), icon_image=str(assets.ICON))
    page.run()


# Given a script instead of a function, Streamlit sends a cold server's first deep link straight
# to pages/, past the navigation.
app = st.App(main, routes=assets.routes(PAGES), on_script_error=text.unexpected)
