"""The Streamlit entry: `streamlit run app.py`. The `dicecam` command starts the same app, and has more options."""

import streamlit as st

from dicecam.server import application
from dicecam.ui.main import main

app = st.App(main, **application.parts())
