"""The Streamlit entry: `streamlit run app.py`. The `dicecam` command starts the same app, and has more options."""

import streamlit as st

from dicecam.web.main import main
from dicecam.web.server import application

app = st.App(main, **application.parts())
