"""The boxes on the marked sheet, as the page's requests tick them."""

import json
from base64 import b64encode

from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from dicebook.browser.class_results import respond

GROUPS = "Pair,Numbat,Fox/A,8,2/B,7,3/C,6,5/Example,1,9"
ROUNDS = "Name,Predicted,Round 1,Round 2/Amy,fox,numbat,fox/Bo,fox,numbat,numbat"


class Sheet:
    def __init__(self, text):
        file = b64encode(text.replace("/", "\n").encode()).decode()
        self.request = {"game": "fox-and-numbat", "values": {}, "file": file, "use": [], "skip": []}
        self.ask()

    def ask(self, **more):
        self.reply = json.loads(respond(json.dumps(self.request | more)))
        self.request |= {"use": self.reply["use"], "skip": self.reply["skip"]}
        boxes = BeautifulSoup(self.reply["sheet"], "html.parser").select("input")
        self.ticked = {box["value"] for box in boxes if box.has_attr("checked")}

    def click(self, address):
        self.ask(tick=[address, address not in self.ticked])


@given(st.data(), st.booleans())
def test_a_click_changes_its_own_box_and_no_other(data, by_line):
    sheet = Sheet(GROUPS if by_line else ROUNDS)
    boxes = [f"line {n}" for n in (2, 3, 4, 5)] if by_line else [f"column {c}" for c in "BCD"]
    for address in data.draw(st.lists(st.sampled_from(boxes), max_size=8)):
        expected = (sheet.ticked ^ {address}) & set(boxes)
        if expected:
            sheet.click(address)
            assert sheet.ticked & set(boxes) == expected


def test_a_total_is_ticked_in_place_of_its_groups_and_they_in_place_of_it():
    sheet = Sheet("Pair,Numbat,Fox/A,8,2/B,7,3/Total,15,5")
    for address, games in (("line 4", 20), ("line 2", 10), ("line 3", 20)):
        sheet.click(address)
        assert f"Playing {games} games" in sheet.reply["report"]


def test_the_report_says_when_a_sum_is_counted_with_its_parts():
    sheet = Sheet("Pair,Numbat,Fox/A,8,2/B,7,3/,15,5")
    assert "report" not in sheet.reply
    sheet.click("line 4")
    assert "Line 4 is the sum of the others, and is counted too" in sheet.reply["report"]
