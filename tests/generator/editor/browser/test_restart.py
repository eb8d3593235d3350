"""The real command, killed in the middle of a setup and started again, on loopback addresses."""

import subprocess
import sys
from contextlib import contextmanager

from editor_client import LAPTOP, MULE_IN_TURN, PHONE, SHARED_AT
from editor_page import on_screen, settle

from battlespace.generator import check, load

from .gestures import come_back, confirm, do, expect, tap

SECOND_PHONE = (PHONE[0], PHONE[1] + 60)


@contextmanager
def killed_after(folder):
    """Run a shared editor and give the addresses that it prints. It gets no chance to tidy up."""
    program = "import battlespace.generator.cli as c; c.main()"
    command = [sys.executable, "-c", program, "edit", "table.yaml", "--no-browser", "--share", "--address", SHARED_AT]
    with subprocess.Popen(command, cwd=folder, encoding="utf-8", stdout=subprocess.PIPE) as editor:
        try:
            links = {}
            for line in editor.stdout:
                if "http://" in line:
                    links[line.split()[0].rstrip(":")] = line.split()[-1]
                if line.startswith("Keep this window open"):
                    break
            yield links
        finally:
            editor.kill()


def place(page, x, y):
    come_back(page)
    expect(page.locator("#gone")).to_be_hidden()
    expect(page.locator("#turn-line")).to_contain_text("Your turn")
    settle(page)
    page.locator("#map").click(trial=True)  # which waits until the map has taken up the banner's room
    tap(page, on_screen(page, x, y))
    confirm(page)


def test_both_phones_finish_a_setup_whose_editor_was_killed(browsing, tmp_path):
    (tmp_path / "table.yaml").write_text(MULE_IN_TURN)
    with killed_after(tmp_path) as links:
        attacker, defender = browsing(links["attacker"], PHONE), browsing(links["defender"], SECOND_PHONE)
        place(attacker, 1.5, 6)
        attacker.locator("#zoom-fit").press("Tab")  # to a1
        with attacker.expect_response("**/api/lock"):
            attacker.keyboard.press("l")
    for page in (attacker, defender):
        come_back(page)
        expect(page.locator("#gone")).to_contain_text("not answering")
        expect(page.locator("#drawing .board")).to_be_visible()
    with killed_after(tmp_path) as again:
        assert again == links
        place(attacker, 1.5, 12)
        place(defender, 28.5, 16)
        defender.locator("#turn button").first.click()
        confirm(defender)
        for page in (defender, attacker):
            expect(page.locator("#turn-line")).to_contain_text("Setup is complete")
        attacker.reload()
        expect(attacker.locator("#pieces .locked")).to_have_count(1)

        host = browsing(links["The"], LAPTOP)
        do(host, "save", "share")
        host.locator("#end-sharing").click()
        expect(attacker.locator("#gone")).to_contain_text("This link opens no table")
    setup = load(tmp_path / "table.yaml")
    assert check(setup).legal and setup.secrets["mule"].value == "d1"
    assert [piece.at for piece in setup.pieces] == [(1.5, 6), (1.5, 12), (28.5, 16)]
