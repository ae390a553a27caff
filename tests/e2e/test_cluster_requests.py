"""A plan asks little of the API server: one connection, and no dry run whose answer it knows."""

import contextlib
import socket
import socketserver
import threading
from collections.abc import Iterator

from cluster_charts import definition, settings, thing
from live_cluster import Release, change_of, one_helm
from trial import true_plan


@contextlib.contextmanager
def relay_to(url: str, cuts_first_after: int | None = None) -> Iterator[tuple[str, list[object]]]:
    """Gives its own URL, and the connections that it has taken. It may drop the first after that many bytes."""
    connections: list[object] = []

    def pump(source: socket.socket, sink: socket.socket, most: float) -> None:
        with contextlib.suppress(OSError):
            while (data := source.recv(4096)) and (most := most - len(data)) > 0:
                sink.sendall(data)
        for end in source, sink:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    class Handler(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            connections.append(self)
            most = cuts_first_after if connections[0] is self and cuts_first_after else float("inf")
            with socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2]))) as upstream:
                threading.Thread(target=pump, args=(self.request, upstream, float("inf")), daemon=True).start()
                pump(upstream, self.request, most)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"https://127.0.0.1:{server.server_address[1]}", connections
        server.shutdown()


@one_helm
def test_one_connection_serves_a_plan_and_its_loss_changes_nothing(release: Release) -> None:
    def many(text: str) -> list[object]:
        return [thing("ConfigMap", f"part-{number}", data={"text": text * 20_000}) for number in range(30)]

    release.write(*many("old "))
    release.apply()
    release.write(*many("newer "))
    plan = release.plan()
    assert {change["checked_by"] for change in plan["changes"]} == {"server"}
    with relay_to(release.server.url) as (url, connections):
        assert release.plan(f"--kube-apiserver={url}") == plan
        assert len(connections) == 1
    for size in 5000, 500_000, 3_500_000:  # in discovery, among the reads, and among the dry runs
        with relay_to(release.server.url, cuts_first_after=size) as (url, connections):
            assert release.plan(f"--kube-apiserver={url}") == plan
            assert len(connections) > 1


@one_helm
def test_a_definition_is_tried_only_if_it_or_the_live_one_has_changed(release: Release) -> None:
    def judge(plan: object) -> str:
        return change_of(plan, "CustomResourceDefinition", name)["checked_by"]

    group = f"{release.namespace}.test"
    name = f"widgets.{group}"
    release.write(definition(group), settings(colour="red"))
    release.apply()
    release.write(definition(group), settings(colour="green"))
    assert judge(true_plan(release)) == "model"

    release.write(definition(group, versions=("v1", "v2")), settings(colour="green"))
    assert judge(true_plan(release)) == "server"

    edit = [{"op": "replace", "path": "/spec/versions/1/served", "value": False}]
    release.server("PATCH", f"/apis/apiextensions.k8s.io/v1/customresourcedefinitions/{name}", edit)
    release.write(definition(group, versions=("v1", "v2")), settings(colour="blue"))
    assert judge(true_plan(release)) == "server"
