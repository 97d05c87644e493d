"""Letting other devices in, and shutting them out, from the computer that runs the server."""

from fastapi import APIRouter, HTTPException, Request

from kropki.app.fields import Body, Json
from kropki.server.network.site import Site, is_loopback
from kropki.server.people.callers import Anyone, Server, address_of

router = APIRouter(prefix="/page/sharing")

_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")


class Switch(Body):
    on: bool


@router.get("")
async def sharing(request: Request, server: Server, _: Anyone) -> Json:
    return _state(request, server.site)


@router.post("")
async def switch(wish: Switch, request: Request, server: Server, _: Anyone) -> Json:
    if not _may_switch(request, server.site):
        raise HTTPException(403, "sharing cannot be turned on or off from here")
    try:
        await server.port.share(wish.on)
    except OSError as error:
        raise HTTPException(409, f"cannot listen on port {server.site.port}: {error}") from None
    await server.follow_sharing()
    return _state(request, server.site)


def _state(request: Request, site: Site) -> Json:
    return {
        "instance": site.instance,
        "shared": site.shared,
        "addresses": site.shared_urls(),
        "may_switch": _may_switch(request, site),
    }


def _may_switch(request: Request, site: Site) -> bool:
    return site.switchable and is_from_this_computer(request, site)


def is_from_this_computer(request: Request, site: Site) -> bool:
    """A proxy or a tunnel also connects from this computer, but under another name or port."""
    return (
        is_loopback(address_of(request))
        and site.is_local_name(request.headers["host"])
        and not any(name.startswith(_PROXY_HEADERS) for name in request.headers)
    )
