"""How a room gets in: the address, the code, and both as a QR code."""

import ipaddress
from urllib.parse import urlsplit

import segno

from explorer.classroom.codes import key_of
from explorer.classroom.rooms import Rooms
from explorer.scene.protocol.classroom import Invitation, InviteRequest


def _is_local(address: str) -> bool:
    name = urlsplit(address).hostname or "localhost"
    try:
        return ipaddress.ip_address(name).is_loopback or ipaddress.ip_address(name).is_unspecified
    except ValueError:
        return f".{name}".endswith(".localhost")


def invite(rooms: Rooms, shared: str | None, request: InviteRequest) -> Invitation:
    """`shared` is the server's address on the room's network. Without one, phones must use the page's own."""
    code, address = rooms.open(request.secret), f"{shared or request.address}join"
    link = f"{address}#join={code}&key={key_of(request.secret)}"
    return Invitation(
        code=code,
        address=address.removeprefix("http://"),
        link=link,
        picture=segno.make(link).svg_data_uri(light="white", omitsize=True),
        is_reachable=not _is_local(address),
    )
