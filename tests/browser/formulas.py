import re

GLYPHS = """const [selector, sources] = arguments;
    const glyphs = node => [...node.querySelectorAll('[data-c]')].map(glyph => glyph.dataset.c).join();
    const shown = [...document.querySelector(selector).querySelectorAll('mjx-container')].map(glyphs);
    return [shown, sources.map(tex => glyphs(MathJax.tex2svg(tex, {display: false})))]"""


def assert_typeset(page, selector, markdown):
    """The element shows exactly this text's formulas, glyph for glyph, and none on the page is broken."""
    shown, expected = page.js(GLYPHS, selector, re.findall(r"\$(.+?)\$", markdown, re.S))
    assert shown == expected
    assert not page.all('[data-mml-node="merror"], [data-mml-node="mtext"][fill="red"]')
