"""Applies a plan with the real Helm, whatever it says, and holds it against every live object afterwards.

The truth comes from the API server and from Helm's records alone.
"""

import base64
import gzip
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from live_cluster import ApiServer, Release, codes_of
from object_leaves import Leaf, Leaves, describe, is_same, is_within, leaves_of, path_of_pointer

# The warnings that say that an apply may fail.
DOUBTS = {"may_fail", "immutable_field", "kind_not_served", "record_too_large", "namespace_missing", "clashing_field"}
# What the server picks anew for each object.
ASSIGNED = re.compile(r"\.(clusterIPs?|nodePort|healthCheckNodePort|finalizers)\b|controller-uid|job-name")


class Wrong(StrEnum):
    FALSE_BLOCKER = "false blocker"
    UNANNOUNCED_FAILURE = "unannounced failure"
    UNANNOUNCED_CHANGE = "unannounced change"
    NOT_DONE = "shown and not done"
    FALSE_NOT_APPLIED = "false not_applied"
    NOT_SETTLED = "next plan not empty"


class Fault(NamedTuple):
    wrong: Wrong
    detail: str


class Address(NamedTuple):
    api_version: str
    kind: str
    namespace: str | None
    name: str


class ManifestLoader(yaml.CSafeLoader):
    """To Kubernetes, a date and a lone `=` are strings."""


for tag in ("timestamp", "value"):
    ManifestLoader.add_constructor(f"tag:yaml.org,2002:{tag}", lambda _, node: node.value)


@lru_cache(maxsize=512)
def objects_in(document: str) -> list[Any]:
    parsed = yaml.load(document, ManifestLoader)
    if not parsed:
        return []
    return list(parsed["items"] or []) if parsed["kind"].endswith("List") and "items" in parsed else [parsed]


def stored_objects(release: Release) -> dict[tuple[str, str | None, str], Any]:
    """Those that an upgrade starts from, by kind, namespace and name."""
    records = release.records()
    deployed = [record for record in records if record["metadata"]["labels"]["status"] == "deployed"]
    if not records:
        return {}
    packed = base64.b64decode(base64.b64decode((deployed or records)[-1]["data"]["release"]))
    documents = re.split(r"^---\n(?=# Source)", json.loads(gzip.decompress(packed)).get("manifest", ""), flags=re.M)
    return {
        (each["kind"], each["metadata"].get("namespace") or release.namespace, each["metadata"].get("name")): each
        for document in documents
        for each in objects_in(document)
    }


def address_of(change: Any) -> Address | None:
    address = Address(change["api_version"], change["kind"], change["namespace"], change["name"])
    return address if address.api_version and address.kind and address.name else None


class Snapshot:
    """A release's manifest, and the live objects that a plan lists."""

    def __init__(self, release: Release, plan: Any) -> None:
        self.release = release
        self.stored = stored_objects(release)
        addresses = set(filter(None, map(address_of, plan["changes"] + plan["hooks"] + plan["crds"])))
        folders = {kind: release.server.path_of(*kind) for kind in {address[:3] for address in addresses}}
        self.live = {
            address: release.server("GET", f"{folder}/{address.name}") if (folder := folders[address[:3]]) else None
            for address in addresses
        }

    def manifest(self, address: Address) -> Any:
        in_any_namespace = (each for key, each in self.stored.items() if key[::2] == (address.kind, address.name))
        return self.stored.get((address.kind, address.namespace, address.name)) or next(in_any_namespace, None)


def with_defaults(server: ApiServer, address: Address, manifest: Any, live: Any) -> Leaves:
    """What the server makes of a manifest: under another name, or else in the live object's place."""
    if manifest is None:
        return {}
    folder = server.path_of(manifest["apiVersion"], address.kind, address.namespace)
    for method, path, metadata in (
        ("POST", folder, {"name": "stand-in"}),
        ("PUT", f"{folder}/{address.name}", {"resourceVersion": live["metadata"]["resourceVersion"]}),
    ):
        body = {**manifest, "metadata": {**manifest["metadata"], **metadata}}
        status, reply = server.request(method, f"{path}?dryRun=All", body)
        if status < 300:
            return leaves_of(reply)
    return leaves_of(manifest)


class Write:
    """One object that is there after the apply, as each side has it."""

    def __init__(self, address: Address, before: Snapshot, after: Snapshot) -> None:
        self.address, self.before, self.after = address, before, after
        self.old = leaves_of(before.live[address] and before.manifest(address))
        self.new = leaves_of(after.manifest(address))
        self.was, self.now = leaves_of(before.live[address]), leaves_of(after.live[address])
        self.leaves = list({**self.old, **self.new, **self.was, **self.now})

    @cached_property
    def old_defaults(self) -> Leaves:
        return self.defaults_in(self.before)

    @cached_property
    def new_defaults(self) -> Leaves:
        return self.defaults_in(self.after)

    def defaults_in(self, side: Snapshot) -> Leaves:
        return with_defaults(
            side.release.server, self.address, side.manifest(self.address), self.after.live[self.address]
        )

    def is_as_asked(self, leaf: Leaf) -> bool:
        if is_same(self.now.get(leaf), self.new.get(leaf)):
            return True
        if leaf in self.now and not self.new.get(leaf) and ASSIGNED.search(describe(leaf)):
            return True
        return leaf in self.now and self.now[leaf] == self.new_defaults.get(leaf)

    def only_follows_defaults(self, leaf: Leaf) -> bool:
        if self.new.get(leaf) or not self.is_as_asked(leaf):
            return False
        if not self.was.get(leaf) or ASSIGNED.search(describe(leaf)):
            return True
        return not self.old.get(leaf) and self.was[leaf] == self.old_defaults.get(leaf)

    def stays_in_a_custom_resource(self, leaf: Leaf) -> bool:
        """To say so is true even if it is the default, which only the definition tells."""
        group = self.address.api_version.rpartition("/")[0]
        is_custom = "." in group and not group.endswith(".k8s.io")
        return is_custom and leaf in self.old and leaf not in self.new and self.now.get(leaf) == self.old[leaf]

    def differs(self, first: Leaves, second: Leaves, path: list[Any]) -> bool:
        def part(side: Leaves) -> list[Any]:  # in order, since that of a list may be all that changes
            return [(leaf, value) for leaf, value in side.items() if is_within(leaf, path)]

        return part(first) != part(second)

    def faults(self, change: Any, not_applied: list[list[str]]) -> Iterator[Fault]:
        def fault(wrong: Wrong, leaf: Leaf) -> Fault:
            sides = ", ".join(f"{side} {getattr(self, side).get(leaf)!r:.60}" for side in ("old", "new", "was", "now"))
            return Fault(wrong, f"{describe(leaf)}: {sides}")

        unasked = [each for each in change["drift"] if each["reverted"]] + change["side_effects"]
        shown = [each["path"] for each in change["fields"] + unasked]
        excused = not_applied + [each["path"] for each in change["side_effects"]]
        for leaf in self.leaves:
            moves = self.was and not is_same(self.was.get(leaf), self.now.get(leaf))
            if moves and not any(is_within(leaf, path) for path in shown) and not self.only_follows_defaults(leaf):
                yield fault(Wrong.UNANNOUNCED_CHANGE, leaf)
            is_asked = not is_same(self.old.get(leaf), self.new.get(leaf))
            if is_asked and not any(is_within(leaf, path) for path in excused) and not self.is_as_asked(leaf):
                yield fault(Wrong.NOT_DONE, leaf)
        for each in unasked:
            if not self.differs(self.was, self.now, each["path"]):
                yield Fault(Wrong.NOT_DONE, f"{each['pointer']} stays as it was")
        for path in not_applied:
            leaves = [leaf for leaf in self.leaves if is_within(leaf, path)]
            if all(self.is_as_asked(leaf) and not self.stays_in_a_custom_resource(leaf) for leaf in leaves):
                yield Fault(Wrong.FALSE_NOT_APPLIED, "/".join(path))


def exists(live: Any) -> bool:
    """No controller takes finalizers off."""
    return live is not None and "deletionTimestamp" not in live["metadata"]


def faults_of_change(change: Any, plan: Any, before: Snapshot, after: Snapshot, address: Address) -> Iterator[Fault]:
    was, now = before.live[address], after.live[address]
    if change["action"] == "delete":
        if exists(now) and not change["conditional"]:
            yield Fault(Wrong.NOT_DONE, "it is not deleted")
    elif change["action"] == "create" and (was is not None or now is None):
        if not change["conditional"]:
            yield Fault(Wrong.NOT_DONE, "it is not created")
    elif change["action"] != "create" and exists(was) != exists(now):
        yield Fault(Wrong.UNANNOUNCED_CHANGE, "it is created" if now else "it is deleted")
    elif now is not None and (was != now or change["action"] != "no-op"):
        subject = re.compile(rf"{address.kind} (\S+/)?{re.escape(address.name)}")
        not_applied = [
            path_of_pointer(warning["pointer"])
            for warning in plan["warnings"]
            if warning["code"] == "not_applied" and subject.fullmatch(warning["subject"])
        ]
        if not change["left_behind"]:
            yield from Write(address, before, after).faults(change, not_applied)
        elif leaves_of(was) != leaves_of(now):
            yield Fault(Wrong.UNANNOUNCED_CHANGE, "it is not left as it was")


def faults_of_objects(plan: Any, before: Snapshot, after: Snapshot) -> Iterator[Fault]:
    # Of an object that is rendered twice, the last stands.
    listed = {address: change for change in plan["changes"] if (address := address_of(change))}
    times_created = Counter(address_of(change) for change in plan["changes"] if change["action"] == "create")
    for address, change in listed.items():
        if times_created[address] > 1:
            continue  # but an install writes both at once, and chance decides
        for wrong, detail in faults_of_change(change, plan, before, after, address):
            yield Fault(wrong, f"{address.kind} {address.name}: {detail}")
    written = {address_of(each) for each in plan["hooks"] + plan["crds"] if each.get("runs") or each.get("applied")}
    for address in before.live.keys() - listed.keys() - written:
        if leaves_of(before.live[address]) != leaves_of(after.live[address]):
            yield Fault(Wrong.UNANNOUNCED_CHANGE, f"{address.kind} {address.name} is written")
    for address in filter(None, (address_of(each) for each in plan["crds"] if each["applied"])):
        if after.live[address] is None:
            yield Fault(Wrong.NOT_DONE, f"{address.kind} {address.name} is not created")


@dataclass(frozen=True)
class Aftermath:
    before: Snapshot
    after: Snapshot | None  # None if the apply failed
    failure: str  # what it then said

    def faults_of(self, plan: Any) -> list[Fault]:
        if self.after is None:
            is_announced = plan["blockers"] or codes_of(plan["warnings"]) & DOUBTS
            return [] if is_announced else [Fault(Wrong.UNANNOUNCED_FAILURE, self.failure)]
        if plan["blockers"]:
            return [Fault(Wrong.FALSE_BLOCKER, blocker["message"]) for blocker in plan["blockers"]]
        return list(faults_of_objects(plan, self.before, self.after))


@dataclass(frozen=True)
class Trial:
    plan: Any  # with the server check
    modelled: Any  # without it
    aftermath: Aftermath
    faults: list[Fault]
    model_faults: list[Fault]

    @property
    def failure(self) -> str:
        return self.aftermath.failure


def try_plan(release: Release, *flags: str | Path, apply_flags: Sequence[str] = ()) -> Trial:
    """The flags go to every command."""
    saved = release.save_plan(*flags)
    plan, modelled = json.loads(saved.read_text()), release.plan(*flags, "--server-check=off")
    before = Snapshot(release, plan)
    insisting = ["--ignore-blockers"] if plan["blockers"] else []
    outcome = release.apply("--plan", saved, "--qps=1000", *insisting, *flags, *apply_flags, status=None)
    if outcome.status:
        aftermath = Aftermath(before, None, " ".join(outcome.stderr.split())[-600:])
        # Otherwise any refusal of chartplan's own would pass for a failure of Helm's.
        assert not insisting or "helm exited" in outcome.stderr, outcome.stderr
    else:
        aftermath = Aftermath(before, Snapshot(release, plan), "")

    faults = aftermath.faults_of(plan)
    if not outcome.status and (again := release.run("plan", "--detailed-exitcode", *flags, status=None)).status:
        faults.append(Fault(Wrong.NOT_SETTLED, (again.stdout + again.stderr)[:1500]))
    return Trial(plan, modelled, aftermath, faults, aftermath.faults_of(modelled))


def true_plan(release: Release, *flags: str | Path, by_model: bool = True) -> Any:
    """Tries a plan, which must prove true. With `by_model`, so must one that does not ask the server."""
    trial = try_plan(release, *flags)
    assert trial.faults == []
    assert not by_model or trial.model_faults == []
    assert not by_model or bool(trial.modelled["blockers"]) == bool(trial.plan["blockers"])
    return trial.plan


def true_blocker(release: Release, *flags: str | Path, by_model: bool = True) -> Any:
    """The one blocker. `apply` must refuse before Helm starts, and Helm must fail if it is made to go ahead."""
    history = release.history()
    assert "certain to fail" in release.apply(*flags, status=1).stderr
    assert release.history() == history
    (blocker,) = true_plan(release, *flags, by_model=by_model)["blockers"]
    return blocker
