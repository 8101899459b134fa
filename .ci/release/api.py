"""Lists a workspace's public API as facts, one a line, that a compatible release keeps.

Besides paths, signatures, trait implementations and features, the facts say what may not grow: the
fields of a struct literal, the arms of an exhaustive match, and what a trait's implementor writes.
"""

import json
import os
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]
# An item's kind and the path of its definition, which is how one crate's JSON names another's items.
Definition = tuple[str, str]

# Compilers add and drop these, and no stable program can name them.
UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}


class Private(Exception):
    """A type that users cannot name, so that a fact about it binds nobody."""


class Crate:
    def __init__(self, documentation: Json) -> None:
        self.index: Json = documentation["index"]
        self.paths: Json = documentation["paths"]
        self.root = self.item(documentation["root"])

    def item(self, number: int) -> Json:
        return self.index[str(number)]

    def definition(self, number: int) -> Definition:
        if (summary := self.paths.get(str(number))) is None:
            raise Private
        return summary["kind"], "::".join(summary["path"])

    def exports(self, module: Json, prefix: str) -> Iterator[tuple[str, int]]:
        """Every public path under `module`, with the item that it leads to."""
        for number in module["inner"]["module"]["items"]:
            item = self.item(number)
            use = item["inner"].get("use", {"id": number, "name": item["name"], "is_glob": False})
            target = self.index.get(str(use["id"]))
            path = prefix if use["is_glob"] else f"{prefix}::{use['name']}"
            if target and "module" in target["inner"]:
                yield from self.exports(target, path)
            if not use["is_glob"]:
                yield path, use["id"]


class Describer:
    """Words the facts of one crate, with each type under its name in `names`."""

    def __init__(self, crate: Crate, names: dict[Definition, str]) -> None:
        self.crate, self.names = crate, names

    def name(self, number: int) -> str:
        definition = self.crate.definition(number)
        crate, *segments = definition[1].split("::")
        if definition in self.names:
            return self.names[definition]
        if crate.startswith("gamewire") and segments:
            raise Private
        return "::".join([crate, *segments[-1:]])

    def spell(self, node: Any) -> str:
        """Any part of a signature, without what rustdoc records beside its meaning."""
        if isinstance(node, list):
            return f"[{', '.join(map(self.spell, node))}]"
        if not isinstance(node, dict):
            return str(node)
        if {"id", "path"} <= node.keys():
            return self.name(node["id"]) + (self.spell(node["args"]) if node["args"] else "")
        parts = {key: self.spell(value) for key, value in node.items() if value not in (None, [], False)}
        if parts.keys() & {"resolved_path", "primitive", "generic", "angle_bracketed"} or len(parts) == 0:
            return "".join(parts.values())
        return "(" + ", ".join(f"{key} {value}" for key, value in parts.items()) + ")"

    def members(self, numbers: list[int | None]) -> list[Json]:
        return [self.crate.item(number) for number in numbers if number is not None]

    def fields(self, path: str, item: Json, kind: Any) -> Iterator[str]:
        """The facts of a struct or a variant."""
        body = [] if isinstance(kind, str) else next(iter(kind.values()))
        numbers = body["fields"] + [None] * body["has_stripped_fields"] if isinstance(body, dict) else body
        fields = self.members(numbers)
        for field in fields:
            yield f"field {path}.{field['name']}: {self.spell(field['inner']['struct_field'])}"
        if None not in numbers and "non_exhaustive" not in item["attrs"]:
            yield f"literal {path} {sorted(field['name'] for field in fields)}"

    def facts(self, path: str, item: Json) -> Iterator[str]:
        [(kind, inner)] = item["inner"].items()
        if kind == "function":
            inputs = [ty for _, ty in inner["sig"]["inputs"]]
            yield f"fn {path}{self.spell(inner['generics'])}{self.spell(inputs)} -> {self.spell(inner['sig']['output'])}"
            if inner["header"]["is_const"]:
                yield f"const fn {path}"
        elif kind in ("constant", "static", "assoc_const", "type_alias", "assoc_type"):
            yield f"{kind} {path}: {self.spell([inner.get(key) for key in ('generics', 'bounds', 'type')])}"
        elif kind == "struct":
            yield f"struct {path}{self.spell(inner['generics'])}"
            yield from self.fields(path, item, inner["kind"])
        elif kind == "enum":
            variants = self.members(inner["variants"])
            yield f"enum {path}{self.spell(inner['generics'])}"
            for variant in variants:
                yield f"variant {path}::{variant['name']}"
                yield from self.fields(f"{path}::{variant['name']}", variant, variant["inner"]["variant"]["kind"])
            if "non_exhaustive" not in item["attrs"]:
                yield f"match {path} {[variant['name'] for variant in variants]}"
        elif kind == "trait":
            members = self.members(inner["items"])
            required = sorted(member["name"] for member in members if not has_default(member))
            yield f"trait {path}{self.spell(inner['generics'])}: {self.bounds(inner['bounds'])} requires {required}"
            if inner["is_dyn_compatible"]:
                yield f"dyn {path}"
            for member in members:
                yield from self.facts(f"{path}::{member['name']}", member)

    def bounds(self, bounds: list[Json]) -> list[str]:
        spelt = []
        for bound in bounds:
            try:
                spelt.append(self.spell(bound))
            except Private:
                spelt.append("sealed")
        return spelt

    def implementation(self, inner: Json) -> Iterator[str]:
        trait, members = inner["trait"], self.members(inner["items"])
        if trait is None:
            head = f"{self.spell(inner['generics'])} {self.spell(inner['for'])}".strip()
            for member in members:
                yield from self.facts(f"{head}::{member['name']}", member)
        elif not (inner["is_negative"] or inner["blanket_impl"] or trait["path"] in UNSTABLE_TRAITS):
            types = {it["name"]: it["inner"]["assoc_type"]["type"] for it in members if "assoc_type" in it["inner"]}
            head = f"{self.spell(essentials(inner['generics']))} {self.spell(inner['for'])}".strip()
            fact = f"impl {self.spell(trait)} for {head} {self.spell(types)}".strip()
            yield re.sub(r"'(?!static\b)\w+", "'_", fact)

    def all_facts(self) -> Iterator[str]:
        for path, number in self.crate.exports(self.crate.root, self.crate.root["name"]):
            yield f"path {path} is {self.name(number)}"
            if path == self.name(number) and str(number) in self.crate.index:
                yield from self.facts(path, self.crate.item(number))
        for item in self.crate.index.values():
            if "impl" in item["inner"] and item["crate_id"] == 0:
                try:
                    yield from list(self.implementation(item["inner"]["impl"]))
                except Private:
                    pass


def essentials(generics: Json) -> Json:
    """The generics of a trait's implementation, without what is only a matter of spelling.

    That is a named lifetime where `'_` would do, and a bound `Debug` beside `Field`, which implies it.
    """
    parameters = []
    for parameter in generics["params"]:
        [(kind, inner)] = parameter["kind"].items()
        if kind == "type" and "Field" in map(trait_name, inner["bounds"]):
            bounds = [bound for bound in inner["bounds"] if trait_name(bound) != "Debug"]
            parameter = parameter | {"kind": {kind: inner | {"bounds": bounds}}}
        if kind != "lifetime" or inner["outlives"]:
            parameters.append(parameter)
    return generics | {"params": parameters}


def trait_name(bound: Json) -> str | None:
    return bound["trait_bound"]["trait"]["path"].split("::")[-1] if "trait_bound" in bound else None


def has_default(member: Json) -> bool:
    [(kind, inner)] = member["inner"].items()
    return bool(inner[{"function": "has_body", "assoc_const": "value", "assoc_type": "type"}[kind]])


def public_names(crates: list[Crate], released: set[str]) -> dict[Definition, str]:
    """One name for each item. A released one goes first, so that a new alias changes no fact."""
    paths: dict[Definition, list[tuple[bool, bool, int, str]]] = defaultdict(list)
    for crate in crates:
        for path, number in crate.exports(crate.root, crate.root["name"]):
            is_new, is_foreign = f"path {path} is {path}" not in released, str(number) not in crate.index
            paths[crate.definition(number)].append((is_new, is_foreign, len(path), path))
    return {key: min(names)[-1] for key, names in paths.items() if key[1].startswith("gamewire")}


def facts_of(workspace: Path, released: set[str]) -> set[str]:
    """The facts of all the crates in `workspace` that are published."""
    listed = subprocess.check_output(["cargo", "metadata", "--no-deps", "--format-version=1"], cwd=workspace)
    metadata = json.loads(listed)
    packages = [package for package in metadata["packages"] if package["publish"] != []]
    targets = [target for package in packages for target in package["targets"] if target["doc"]]
    files = [Path(metadata["target_directory"], "doc", target["name"] + ".json") for target in targets]
    rustdoc = {"RUSTDOC": str(Path(__file__).resolve().with_name("rustdoc-json"))}
    for file in files:
        file.unlink(missing_ok=True)
        # cargo writes a crate's documentation again when its first page is missing.
        (file.with_suffix("") / "index.html").unlink(missing_ok=True)
    command = ["cargo", "doc", "--locked", "--workspace", "--all-features", "--no-deps"]
    subprocess.run(command, cwd=workspace, env=os.environ | rustdoc, check=True)

    crates = [Crate(json.loads(file.read_text())) for file in files]
    names = public_names(crates, released)
    facts = {fact for crate in crates for fact in Describer(crate, names).all_facts()}
    for package in packages:
        facts |= {f"feature {package['name']}/{feature}" for feature in package["features"]}
        facts |= {f"default {package['name']}/{feature}" for feature in package["features"].get("default", [])}
    return facts
