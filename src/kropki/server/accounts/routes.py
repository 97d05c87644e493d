"""The page's routes for an account: its password, its data, and who is a member."""

import json
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from kropki.app.fields import Body, Json, Name
from kropki.app.tokens import ID_PATTERN
from kropki.server.accounts import cookies, personal
from kropki.server.accounts.api import count_games, switch_to, with_new_code
from kropki.server.accounts.codes import code_from
from kropki.server.accounts.requests import Code, PasswordChange, Proof, Recovery
from kropki.server.people import callers
from kropki.server.people.callers import Anyone, Caller, Known, Member, Server
from kropki.server.people.credentials import Session
from kropki.server.rates import BACKUPS, LARGE_ANSWER, PASSWORDS, REQUESTS

router = APIRouter(prefix="/page")


class Visitors(Body):
    ids: Annotated[list[Annotated[str, Field(pattern=ID_PATTERN)]], Field(max_length=500)]


@router.post("/members")
async def members(asked: Visitors, server: Server, _: Caller) -> Json:
    """Those of them who have an account, so that the page can mark them."""
    return await server.accounts.members_among(asked.ids)


@router.get("/member")
async def member_named(name: Name, server: Server, caller: Caller) -> Json:
    server.throttle.spend(REQUESTS, caller, LARGE_ANSWER)
    owner = (await server.app.people.owners([name])).get(name)
    return {"id": owner.id if owner else await server.accounts.named_but_for_accents(name)}


@router.post("/account/password", status_code=204)
async def change_password(
    change: PasswordChange, request: Request, server: Server, member: Member
) -> None:
    server.throttle.spend(PASSWORDS, callers.address_of(request))
    await server.accounts.change_password(member.id, cookies.secret(request), change)


@router.post("/account/recovery-code")
async def new_recovery_code(proof: Proof, request: Request, server: Server, member: Member) -> Json:
    server.throttle.spend(PASSWORDS, callers.address_of(request))
    code = code_from(cookies.secret_for(request, proof.password))
    await server.accounts.replace_code(member.id, cookies.secret(request), proof.password, code)
    return {"recovery_code": code}


@router.post("/account/recovery-code/check")
async def check_recovery_code(kept: Code, server: Server, member: Member) -> Json:
    return {"works": await server.accounts.has_code(member.id, kept.code)}


@router.post("/account/recover")
async def recover(
    claim: Recovery, request: Request, response: Response, server: Server, visitor: Anyone
) -> Json:
    async def enter(session: Session, code: str) -> Json:
        member = await server.accounts.recover(claim, code, session)
        return await switch_to(member, session, request, response, server, visitor)

    return await with_new_code(request, server, visitor, f"{claim.code} {claim.password}", enter)


@router.get("/account/guest")
async def guest_games(request: Request, server: Server, visitor: Known) -> Json:
    """How many games this browser has as a guest, whether or not it is signed in now."""
    signed_in = (await callers.profile_of(server, visitor)).member
    guest = await cookies.guest_set_aside(request, server) if signed_in else visitor
    return {"games": await count_games(server, guest) if guest else 0}


@router.post("/account/guest", status_code=204)
async def copy_from_guest(request: Request, server: Server, member: Member) -> None:
    """By way of a backup, which adds nothing twice."""
    server.throttle.spend(BACKUPS, member.id)
    guest, after = await cookies.guest_set_aside(request, server), ""
    async with server.file_locks.of(member.id):
        while guest and after is not None:
            part = json.loads(await server.app.backups.export(guest, after))
            await server.app.backups.restore(member.id, part["file"].encode())
            after = part["next"]


@router.get("/account/data")
async def export(server: Server, member: Member) -> Json:
    server.throttle.spend(BACKUPS, member.id)
    return await personal.export(server, member)


@router.post("/account/delete", status_code=204)
async def delete(
    proof: Proof, request: Request, response: Response, server: Server, member: Member
) -> None:
    server.throttle.spend(PASSWORDS, callers.address_of(request))
    await server.accounts.confirm(member.id, cookies.secret(request), proof.password)
    await personal.erase(server, member.id)
    await cookies.leave(request, response, server)
