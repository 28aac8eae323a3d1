"""Getting the scores onto phones and the TV, and letting a guest score."""

import segno
import streamlit as st

from dicecam import services
from dicecam.services.access import Role
from dicecam.web import sign_in
from dicecam.widgets import session

here = services.current()


def renew_pin() -> None:
    with session.writing(Role.HOST):
        try:
            here.access.renew_pin()
        except OSError as error:
            session.complain(f"The new PIN could not be saved in {here.data}: {error.strerror}.")
        here.changes.announce()


def phones() -> str:
    """Returns the address under which other devices reach this server."""
    st.subheader("Phones", anchor=False)
    urls = here.network.guest_urls()
    if not urls:
        st.write(
            "This computer is on no network. Join the Wi-Fi and reload this page."
            if here.network.lan
            else "Only this computer can connect. To let phones and TVs on your Wi-Fi in, stop dicecam and start it "
            "as `dicecam --lan`. Your games carry on where they were."
        )
        return here.network.url()
    url = urls[0] if len(urls) == 1 else st.selectbox("This computer is on several networks", urls)
    code = segno.make_qr(url).png_data_uri(scale=10, border=2)
    st.html(f'<img class="qr" src="{code}" alt="QR code for {url}"><p class="address">{url}</p>')
    st.caption("On the same Wi-Fi, point a phone's camera at the code to watch.")
    return url


def television(url: str) -> None:
    st.subheader("TV", anchor=False)
    st.write("Open this address in the TV's browser, or cast a tab that shows it.")
    st.html(f'<p class="address">{url}/tv</p>')
    st.link_button("Open the TV page", "/tv", icon=":material/tv:")


def scoring() -> None:
    st.subheader("Scoring from a phone", anchor=False)
    if session.role() is Role.GUEST:
        sign_in.pin_form()
    elif session.role() is Role.SCORER:
        st.success("This device can score.", icon=":material/check_circle:")
    else:
        st.write("A guest who enters this PIN can score and start games.")
        st.html(f'<p class="pin">{here.access.pin}</p>')
        if here.access.locked:
            st.warning("Too many wrong PINs were tried, so this one no longer works. Make a new one.")
        st.button("Make a new PIN", on_click=renew_pin)
        st.caption("That signs out every phone that entered the old one.")


left, right = st.columns(2, gap="medium")
with left, st.container(key="card-phones"):
    address = phones()
with right:
    with st.container(key="card-pin"):
        scoring()
    with st.container(key="card-tv"):
        television(address)
