"""Modals: their fields, and what a submitted one says."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

import msgspec

from bot.requests import Request
from bot.ui.blocks import Block, Message, label, notice
from reqcore.model.errors import InvalidInputError

MAX_OPTIONS = 100
MAX_TYPED = 500
FORM = "form"  # the callback_id of every modal that can be submitted


@dataclass(frozen=True, slots=True)
class ModalForm:
    title: str
    submit: str
    action: str  # runs on submission, with `args` and the changed fields as `values`
    blocks: Sequence[Block]
    args: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class _Carried:
    """A submission names no channel, so its modal carries one."""

    channel: str
    request: Request


def form_view(form: ModalForm, channel: str, opener: Request) -> Block:
    carried = _Carried(channel, replace(opener, action=form.action, args=form.args))
    return _modal(form.title, form.blocks) | {
        "callback_id": FORM,
        "submit": label(form.submit, 24),
        "private_metadata": msgspec.json.encode(carried).decode(),
    }


def notice_view(message: Message) -> Block:
    return _modal("reqcost", message.blocks) | {"callback_id": "notice"}


def loading_view() -> Block:
    return _modal("reqcost", notice("One moment…").blocks)


def _modal(title: str, blocks: Sequence[Block]) -> Block:
    return {"type": "modal", "title": label(title, 24), "blocks": list(blocks)}


def text_input(
    name: str,
    title: str,
    value: str = "",
    hint: str = "",
    needed: bool = False,
    room: int = MAX_TYPED,
) -> Block:
    element = {"type": "plain_text_input", "max_length": max(room, len(value))}
    element |= {"multiline": True} if room > MAX_TYPED else {}
    return _input(name, title, element | ({"initial_value": value} if value else {}), hint, needed)


def choice(
    name: str, title: str, options: Mapping[str, str], value: str = "", needed: bool = False
) -> Block:
    pairs = list(options.items())
    runs = [_options(dict(pairs[at:])) for at in range(0, len(pairs), MAX_OPTIONS)] or [[]]
    chosen = next(({"initial_option": it} for it in chain(*runs) if it["value"] == value), {})
    # A longer menu is taken only in groups.
    groups = [{"label": run[0]["text"], "options": run} for run in runs if run]
    menu = {"option_groups": groups} if runs[1:] else {"options": runs[0]}
    return _input(name, title, {"type": "static_select", **menu, **chosen}, "", needed)


def choices(name: str, title: str, options: Mapping[str, str], needed: bool) -> Block:
    element = {"type": "multi_static_select", "options": _options(options)}
    return _input(name, title, element, "", needed)


def member_input(name: str, title: str, member: str = "") -> Block:
    element = {"type": "users_select"} | ({"initial_user": member} if member else {})
    return _input(name, title, element, "", needed=False)


def tick(name: str, title: str, text: str) -> Block:
    element = {"type": "checkboxes", "options": _options({"yes": text})}
    return _input(name, title, element, "", needed=False)


def _options(options: Mapping[str, str]) -> list[Block]:
    listed = [{"text": label(text, 75), "value": value} for value, text in options.items()]
    return listed[:MAX_OPTIONS]


def _input(name: str, title: str, element: Block, hint: str, needed: bool) -> Block:
    block = {"type": "input", "block_id": name, "label": label(title, 150), "optional": not needed}
    block["element"] = element | {"action_id": "value"}
    return block | ({"hint": label(hint, 300)} if hint else {})


def field_errors(
    values: Mapping[str, str], parse: Callable[[Mapping[str, str]], object]
) -> dict[str, str]:
    """What is wrong with each field, taken by itself."""
    errors = {}
    for name, text in values.items():
        try:
            parse({name: text})
        except InvalidInputError as error:
            errors[name] = str(error)
    return errors


def submitted(view: Mapping[str, Any]) -> tuple[str, Request]:
    """The channel, and the request that the form makes.

    It holds only the fields that the person changed, so it cannot undo a colleague's change.
    """
    carried = msgspec.json.decode(view["private_metadata"], type=_Carried)
    values = {}
    for block in view["blocks"]:
        if block["type"] == "input":
            state = view["state"]["values"].get(block["block_id"], {}).get("value", {})
            now = _value(state, "value", "selected_option")
            if now != _value(block["element"], "initial_value", "initial_option"):
                values[block["block_id"]] = now
    return carried.channel, replace(carried.request, args=carried.request.args | {"values": values})


def _value(element: Mapping[str, Any], typed: str, chosen: str) -> str:
    """What a field holds, as text. Several choices are parted by spaces."""
    if member := element.get(chosen.replace("option", "user")):
        return str(member)
    options = [element[chosen]] if element.get(chosen) else element.get(f"{chosen}s") or []
    return " ".join((element.get(typed) or "").split() + [option["value"] for option in options])
