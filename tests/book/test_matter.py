"""The pages that are made from the ledger, the docstrings and the chapters."""

import json
import re
from html import unescape

import pytest

import learnbounds
from books import ROOT
from learnbounds import proof
from learnbounds.proof.trusted.rules import RULES


def text_of(site, name):
    return (site / "book" / f"{name}.html").read_text(encoding="utf-8")


def test_what_was_checked_shows_every_result_citation_and_rule(site):
    page, ledger = (
        text_of(site, "checked"),
        json.loads((site / "ledger.json").read_text(encoding="utf-8")),
    )
    assert all(f'#result-{entry["label"]}"' in page for entry in ledger)
    links = sum(1 + len(entry["cites"]) for entry in ledger)
    assert (
        page[page.index('id="the-results"') : page.index('class="rests-on"')].count("#result-")
        == links
    )
    source = (ROOT / "book" / "checked.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `(\w+)", source, re.MULTILINE)) == set(RULES)


def test_no_result_cites_a_later_chapter(site):
    ledger = {
        entry["label"]: entry
        for entry in json.loads((site / "ledger.json").read_text(encoding="utf-8"))
    }
    for entry in ledger.values():
        assert all(ledger[label]["chapter"] <= entry["chapter"] for label in entry["cites"])


@pytest.mark.parametrize("module", [learnbounds, proof])
def test_the_reference_has_every_public_name(site, module):
    page = text_of(site, "package")
    assert [name for name in module.__all__ if f">{name}<" not in page] == []


def test_every_term_of_the_index_leads_to_its_definition(site):
    links = re.findall(r'href="\.\./([^"#]+)#(term-[^"]+)"', text_of(site, "terms"))
    assert "term-ghost-sample" in dict(map(reversed, links))
    for path, anchor in links:
        assert f'id="{anchor}"' in unescape((site / path).read_text(encoding="utf-8"))
