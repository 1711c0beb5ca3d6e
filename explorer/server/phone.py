"""A student's page. It is one request, since 300 phones that each opened six connections would not get in."""

from explorer.scene.protocol.classroom import MAX_NICKNAME, PhoneConfig
from explorer.server.bundle import POLICY, bundled_page
from explorer.server.start import Start

BODY = f"""<div id="app">
<header id="seat" hidden><h1 id="room"></h1>
<input id="nickname" type="text" maxlength="{MAX_NICKNAME}" placeholder="Nickname (optional)"
 aria-label="Nickname (optional)" autocomplete="off" enterkeyhint="done">
<button id="play" hidden>Play with it</button></header>
<main>
<form id="door" hidden><h1>Join a class</h1><label>The code on the screen
<input id="code" type="text" maxlength="12" autocomplete="off" autocapitalize="characters" spellcheck="false"
 enterkeyhint="go" required></label><button class="primary">Join</button></form>
<p id="status" class="note problem" role="status"></p>
<div id="class-body" hidden><div id="words"></div><div id="task"></div><div id="planes"></div>
<p id="outcome" role="status"></p><div id="figure"></div><div id="legend"></div><p id="hint" hidden></p></div>
</main><div id="messages" role="status"></div></div>
<script id="config" type="application/json">{{}}</script>"""


def phone_page(start: Start) -> bytes:
    config = PhoneConfig(tints=start.config.tints, shapes=start.config.shapes, identity=start.identity)
    body = BODY.format(config.model_dump_json().replace("<", "\\u003c"))
    return bundled_page("phone/main.js", body, ("lesson", "phone"), f"{POLICY} 'self' 'unsafe-eval'").encode()
