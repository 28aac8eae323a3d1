from playwright.sync_api import expect

from tests.browser.clicking import button, choose, move, name_players, prompt, settle

SPANISH = "\ufeffniño\r\ngato\r\nárbol\r\ncigüeña\r\nbuenos días\r\n"


def test_a_turn_is_played_from_an_added_spanish_list(server, host, tmp_path):
    file = tmp_path / "Español.txt"
    file.write_bytes(SPANISH.encode())
    host.goto(f"{server.url}/settings")
    host.get_by_label("Add a word list").locator("input").set_input_files(file)
    button(host, "Add this list").click()
    expect(host.get_by_text("4 words taken, 1 skipped")).to_be_visible()

    host.goto(f"{server.url}/new_game")
    choose(host, "Spill & Spell")
    host.get_by_role("combobox", name="Word list").click()
    host.get_by_role("option", name="Español").click()
    settle(host)
    name_players(host, "Inés")
    button(host, "Start the game", exact=False).click()
    choose(host, "By hand")
    host.get_by_role("textbox", name="The words").fill("niño árbol house")
    host.keyboard.press("Enter")
    # NINO 8 and ARBOL 15, less 13 unused dice: HOUSE is not in this list.
    move(host, button(host, "Score 10"))
    expect(prompt(host)).to_contain_text("Round 2")
    expect(host.locator(".best-play")).to_contain_text("ARBOL")
