"""An admission webhook on loopback, for a local-cluster with LOCAL_CLUSTER_WEBHOOKS=1.

It prints one line of JSON, {"url": ..., "caBundle": ...}, and serves until it is killed. The path says what it does:

    /validate   denies an object that has the annotation `deny`, and quotes that annotation
    /gossip     denies a Secret, and quotes its data in several ways
    /only-real  denies dry runs
    /mutate     adds the label `mutated: "yes"`
    /stamp      sets the annotation `stamp` to the time, and `copy` to the object's data
"""

import base64
import json
import ssl
import subprocess
import tempfile
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def verdict(objection: str | None) -> Json:
    return {"allowed": objection is None, "status": {"code": 403, "message": objection} if objection else None}


def adding(request: Json, field: str, entries: Json) -> Json:
    value = {**request["object"]["metadata"].get(field, {}), **entries}
    patch = json.dumps([{"op": "add", "path": f"/metadata/{field}", "value": value}])
    return {"allowed": True, "patchType": "JSONPatch", "patch": base64.b64encode(patch.encode()).decode()}


def validate(request: Json) -> Json:
    return verdict(request["object"]["metadata"].get("annotations", {}).get("deny"))


def gossip(request: Json) -> Json:
    [(key, encoded)] = request["object"]["data"].items()
    text = base64.b64decode(encoded).decode()
    return verdict(f"the secret value {text} ({encoded}) of {key} is weak: {json.dumps(request['object'])}")


def only_real(request: Json) -> Json:
    return verdict("dry-run requests are not supported" if request["dryRun"] else None)


def mutate(request: Json) -> Json:
    return adding(request, "labels", {"mutated": "yes"})


def stamp(request: Json) -> Json:
    return adding(request, "annotations", {"stamp": str(time.time_ns()), "copy": str(request["object"].get("data"))})


JUDGES = {"/validate": validate, "/gossip": gossip, "/only-real": only_real, "/mutate": mutate, "/stamp": stamp}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = review.pop("request")
        judge = JUDGES[self.path.partition("?")[0]]
        review["response"] = {"uid": request["uid"], **judge(request)}
        body = json.dumps(review).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """Only errors are worth a line."""


def new_identity() -> tuple[ssl.SSLContext, bytes]:
    """Returns a context that serves as 127.0.0.1, and its certificate."""
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
        " -subj /CN=webhook -addext subjectAltName=IP:127.0.0.1 -keyout key -out certificate"
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
        context.load_cert_chain(Path(folder, "certificate"), Path(folder, "key"))
        return context, Path(folder, "certificate").read_bytes()


def main() -> None:
    context, certificate = new_identity()
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    url = f"https://127.0.0.1:{server.server_port}"
    print(json.dumps({"url": url, "caBundle": base64.b64encode(certificate).decode()}), flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main()
