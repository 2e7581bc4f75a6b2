"""Writes web/src/wire.gen.ts from Python's types. With --check, fails if that file is stale.

Types go by pydantic to JSON Schema, and from there by json-schema-to-typescript.
Only the linters run this, so building the page needs neither.
"""

# ruff: noqa: E402
import inspect
import json
import re
import subprocess
import sys
import typing
from collections.abc import Callable, Container, Generator, Mapping
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import typing_extensions
from pydantic import GetPydanticSchema, TypeAdapter
from pydantic_core import core_schema

# Before Python 3.12, pydantic reads only this kind of TypedDict.
vars(typing)["TypedDict"] = typing_extensions.TypedDict

from fourfold.core.limits import FILE_BYTES
from fourfold.core.options import Option, options_of
from fourfold.core.problem import Problem
from fourfold.core.wire import Changes, InPage
from fourfold.problems import PROBLEMS
from fourfold.service.messages import JobReply, JobRequest
from fourfold.service.operations import OPERATIONS
from fourfold.service.playback import Playback
from web.build.paths import WEB
from web.build.tools import Argument, npm_tool

TARGET = WEB / "src" / "wire.gen.ts"
TEMPLATE = """/** Made from Python's types by `python3 build.py lint --fix`. Do not edit. */

/** A saved document, never changed in place. A `Float64Array` in it is a list of points. */
export type Scene = { readonly type: string; readonly [field: string]: unknown };

/** A number may be sent as it was typed, and null asks for the default. */
export type Changes<Options> = {
  [K in keyof Options]?: Options[K] | null | (number extends Options[K] ? string : never)
};

%s
export const TABS = %s as const;
export const FILE_BYTES = %d;
"""


def named(typescript: str) -> Any:
    """The type that is written so in TypeScript."""
    return Annotated[Any, InPage(typescript)]


def record(fields: Mapping[str, Any], optional: Container[str] = ()) -> Any:
    """The type of an object with these fields."""

    def schema(_: Any, handler: Any) -> Any:
        field, of = core_schema.typed_dict_field, handler.generate_schema
        return core_schema.typed_dict_schema(
            {name: field(of(hint), required=name not in optional) for name, hint in fields.items()}
        )

    return Annotated[Any, GetPydanticSchema(schema)]


def hints(subject: Any) -> dict[str, Any]:
    return get_type_hints(subject, include_extras=True)


def arguments(function: Callable[..., Any], **known: Any) -> Any:
    """The type of a method's keywords, with any that are `known` in place of its own."""
    parameters = list(inspect.signature(function).parameters.values())[1:]
    fields = {one.name: hints(function)[one.name] for one in parameters}
    return record(fields | known, [one.name for one in parameters if one.default is not one.empty])


def call_type(operation: Callable[..., Any]) -> Any:
    result = hints(operation)["return"]
    result = get_args(result)[-1] if get_origin(result) is Generator else result
    return record({"arguments": arguments(operation), "result": result})


def option_type(hint: Any, option: Option) -> Any:
    """The type of an option's value in a document."""
    written = Literal[tuple(option.choices)] if option.choices else None
    written = written or hints(option.write).get("return", hint)
    return Union[written, None] if option.default is None else written  # noqa: UP007


def tab_type(problem: Problem[Any, Any]) -> Any:
    scene, workspace = problem.scene(), problem.workspace()
    options = {
        name: option_type(hints(holder)[name], option)
        for holder in (scene, *scene.options)
        for name, option in options_of(holder).items()
    }
    edits = [named("PlayerEdit")]
    for name, method in workspace.edits.items():
        changes = named(f'Changes<Tabs["{problem.name}"]["options"]>')
        known = {key: changes for key, hint in hints(method).items() if hint == Changes}
        edits.append(arguments(method, type=Literal[name], **known))
    bases = (base for one in workspace.__mro__ for base in vars(one).get("__orig_bases__", ()))
    parts = (part for base in bases for part in get_args(base))
    return record(
        {
            "options": record(options),
            "saved": hints(scene.write)["return"],
            "edit": Union[tuple(edits)],  # noqa: UP007
            "update": next(filter(typing_extensions.is_typeddict, parts)),
            "shown": hints(workspace.export)["shown"],
            "step": workspace.step_picture,
        }
    )


def tab_table(problem: Problem[Any, Any]) -> dict[str, Any]:
    """What a tab's controls show. Choices go as two lists, since they need not be text."""
    scene = problem.scene()
    options = {
        name: {"label": one.label, "default": one.default and one.write(one.default)}
        | ({"choices": [*one.choices], "titles": [*one.choices.values()]} if one.choices else {})
        for name, one in options_of(scene, *scene.options).items()
    }
    menus, assigned = problem.workspace().menus, bool(problem.assignments)
    return {"title": problem.title, "options": options, "menus": menus, "assigned": assigned}


def json_schema(types: Mapping[str, Any]) -> str:
    """A schema that defines these names, in the older draft that the next tool reads.

    It has no titles, since each would become a type of its own.
    """

    def older(node: dict[str, Any]) -> dict[str, Any]:
        if "prefixItems" in node:
            node["items"] = node.pop("prefixItems")
        remarks = [key for key in ("title", "description") if isinstance(node.get(key), str)]
        return {key: value for key, value in node.items() if key not in remarks}

    InPage.__get_pydantic_core_schema__ = lambda typescript, *_: core_schema.any_schema(  # type: ignore[attr-defined]
        metadata={"pydantic_js_updates": {"tsType": str(typescript)}}
    )
    whole = TypeAdapter(record(types)).json_schema()
    (root, first), *others = whole["properties"].items()
    schema = {**first, "$defs": whole.get("$defs", {}) | dict(others)}
    return json.dumps(json.loads(json.dumps(schema), object_hook=older) | {"title": root})


def piped(text: str, tool: str, *options: Argument) -> str:
    command = [npm_tool(tool), *options]
    return subprocess.check_output(command, input=text, encoding="utf-8", cwd=WEB)


def typescript() -> str:
    types = {
        "Tabs": record({name: tab_type(problem) for name, problem in PROBLEMS.items()}),
        "PlayerEdit": arguments(Playback.control, type=Literal["player"]),
        "Operations": record({name: call_type(one) for name, one in OPERATIONS.items()}),
        "Envelope": record({"request": JobRequest, "reply": JobReply}),
    }
    options = ("--no-additionalProperties", "--no-format", "--unreachableDefinitions")
    declared = piped(json_schema(types), "json2ts", *options)
    declared = re.sub(r"/\*.*?\*/\s*", "", declared, flags=re.DOTALL)
    declared = re.sub(r"export interface (\w+)", r"export type \1 =", declared)
    tabs = {name: tab_table(problem) for name, problem in PROBLEMS.items()}
    text = TEMPLATE % (declared, json.dumps(tabs, ensure_ascii=False), FILE_BYTES)
    return piped(text, "biome", "format", f"--stdin-file-path={TARGET}")


if __name__ == "__main__":
    if "--check" not in sys.argv:
        TARGET.write_text(typescript(), encoding="utf-8", newline="\n")
    elif TARGET.read_text(encoding="utf-8") != typescript():
        sys.exit(f"{TARGET.name} is stale. Run `python3 build.py lint --fix`.")
