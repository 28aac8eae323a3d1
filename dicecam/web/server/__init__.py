"""The web server around the pages: starting it, who may do what, and the routes beside Streamlit's own."""
