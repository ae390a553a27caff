"""--verify, on charts that Helm signed with keys that GnuPG made. Helm's own verdict is asked wherever it has one.

The signature is ARCHIVE.prov beside a file or a URL, or the layer that `helm push` adds, and must be for this archive's
digest and file name. A folder has none. A keyring is what `gpg --export` writes, armored or not, or a .kbx file. Keys
of OpenPGP version 6, and signatures made with SHA-1 since 2019, are refused. The cache keeps the provenance file, and
never the verdict.
"""

import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import pytest
from chart_servers import FileServer, Registry, package, planned_chart, sha256_of
from harness import ChartWriter, Program, newest_helm, real_helm

ARCHIVE = "web-1.0.0.tgz"
# Lines that the signature's format escapes or trims, and one that is longer than a buffer.
METADATA = (
    "apiVersion: v2\nname: web\nversion: 1.0.0\nkeywords: [a]\n"
    f"description: |\n  é \n  -----\nannotations: {{a: {'x' * 9000}}}\n"
)


@dataclass(frozen=True)
class Keys:
    """A publisher and a stranger have RSA keys. Each public key is in NAME.gpg."""

    home: Path

    def gpg(self, *arguments: str | Path, stdin: bytes = b"") -> bytes:
        command = ["gpg", "--homedir", self.home, "--batch", "--pinentry-mode=loopback", "--passphrase=", *arguments]
        return subprocess.run(command, input=stdin, capture_output=True, check=True).stdout

    def make(self, name: str, *options: str, algorithm: str = "rsa2048", expires: str = "never") -> Path:
        self.gpg(*options, "--quick-generate-key", f"{name} <{name.lower()}@example.com>", algorithm, "sign", expires)
        (self.home / "secret.gpg").write_bytes(self.gpg("--export-secret-keys"))
        return self.export(name)

    def export(self, name: str) -> Path:
        self.ring(name).write_bytes(self.gpg("--export", f"{name} <"))
        return self.ring(name)

    def ring(self, name: str) -> Path:
        return self.home / f"{name}.gpg"

    def signer(self, name: str) -> dict[str, str]:
        listing = self.gpg("--with-colons", "--list-keys", f"{name} <").decode()
        return {"name": f"{name} <{name.lower()}@example.com>", "fingerprint": listing.split("\nfpr:")[1].split(":")[8]}

    def sign(self, helm: Program, name: str, folder: Path, version: str = "1.0.0") -> Path:
        chart = ChartWriter(helm.folder / "sources")(
            {"Chart.yaml": METADATA, "templates/a.yaml": "kind: A\napiVersion: a/v1\nmetadata: {name: a}\n"}, "web"
        )
        helm(
            "package",
            chart,
            "--sign",
            "--key",
            f"{name} <",
            "--keyring",
            self.home / "secret.gpg",
            "-d",
            folder,
            "--version",
            version,
        )
        return folder / f"web-{version}.tgz"

    def sign_again(self, archive: Path, name: str, *options: str) -> None:
        """By GnuPG, for a signature that Helm would not make."""
        text = self.gpg("--decrypt", prov_of(archive))
        prov_of(archive).write_bytes(self.gpg(*options, "--local-user", f"{name} <", "--clearsign", stdin=text))


def prov_of(archive: Path) -> Path:
    return archive.with_name(archive.name + ".prov")


def edit(file: Path, old: bytes, new: bytes) -> None:
    assert old in file.read_bytes()
    file.write_bytes(file.read_bytes().replace(old, new))


@pytest.fixture(scope="module")
def keys() -> Iterator[Keys]:
    with tempfile.TemporaryDirectory() as home:  # a short path, for the agent's socket
        made = Keys(Path(home))
        made.make("Publisher")
        made.make("Stranger")
        yield made
        subprocess.run(["gpgconf", "--homedir", home, "--kill", "gpg-agent"], check=True)


@pytest.fixture
def judge(tmp_path: Path) -> Program:
    return real_helm(newest_helm(4), tmp_path)


@pytest.fixture
def signed(keys: Keys, judge: Program, tmp_path: Path) -> Path:
    return keys.sign(judge, "Publisher", tmp_path / "served")


def refusal(chartplan: Program, *source: str | Path) -> str:
    outcome = chartplan("template", "demo", *source, "--verify", status=1)
    assert (outcome.stdout, outcome.stderr.count("\n")) == ("", 1), outcome.stderr
    return outcome.stderr


@pytest.mark.parametrize("name", ["3", newest_helm(3), "4", newest_helm(4)])
def test_the_plan_has_the_signer_of_what_helm_signed(chartplan: Program, keys: Keys, tmp_path: Path, name: str) -> None:
    archive = keys.sign(real_helm(name, tmp_path), "Publisher", tmp_path)
    verified = archive, "--verify", "--keyring", keys.ring("Publisher")
    assert planned_chart(chartplan, *verified)["signer"] == keys.signer("Publisher")
    assert planned_chart(chartplan, archive, "--keyring", keys.ring("Publisher"))["signer"] is None
    assert "signed by Publisher <publisher@example.com>" in chartplan("plan", "demo", *verified, "--offline").stdout


def test_a_keyring_is_read_in_each_form(chartplan: Program, keys: Keys, signed: Path, tmp_path: Path) -> None:
    armored = b"".join(keys.gpg("--armor", "--export", name) for name in ("Stranger <", "Publisher <"))
    forms = [keys.gpg("--export"), keys.gpg("--export-secret-keys"), (keys.home / "pubring.kbx").read_bytes(), armored]
    for form in [*forms, b"\xef\xbb\xbf" + armored.replace(b"\n", b"\r\n").rstrip()]:
        (tmp_path / "ring").write_bytes(form)
        assert planned_chart(chartplan, signed, "--verify", "--keyring=ring")["signer"] == keys.signer("Publisher")


def test_the_default_keyring_is_gnupgs(chartplan: Program, keys: Keys, signed: Path, tmp_path: Path) -> None:
    assert ".gnupg/pubring.gpg" in refusal(chartplan, signed)
    chartplan("template", "demo", signed, "--verify", environment={"GNUPGHOME": str(keys.home)})
    (tmp_path / "home/.gnupg").mkdir(parents=True)
    shutil.copy(keys.ring("Publisher"), tmp_path / "home/.gnupg/pubring.gpg")
    chartplan("template", "demo", signed, "--verify")


def test_a_provenance_file_is_read_as_people_save_it(chartplan: Program, keys: Keys, signed: Path) -> None:
    prov_of(signed).write_bytes(b"\xef\xbb\xbf" + prov_of(signed).read_bytes().replace(b"\n", b"\r\n").rstrip())
    assert planned_chart(chartplan, signed, "--verify", "--keyring", keys.ring("Publisher"))["signer"] == keys.signer(
        "Publisher"
    )


def test_a_subkey_signs_for_its_primary_key(chartplan: Program, judge: Program, keys: Keys, signed: Path) -> None:
    keys.make("Ed", algorithm="ed25519")
    keys.gpg("--quick-add-key", keys.signer("Ed")["fingerprint"], "ed25519", "sign")
    keys.sign_again(signed, "Ed")
    judge("verify", signed, "--keyring", keys.export("Ed"))
    assert planned_chart(chartplan, signed, "--verify", "--keyring", keys.ring("Ed"))["signer"] == keys.signer("Ed")


def replace_archive(archive: Path, helm: Program) -> None:
    package(helm, archive.parent, "web", "1.0.0", " changed")


def forge_digest(archive: Path, helm: Program) -> None:
    before = sha256_of(archive)
    replace_archive(archive, helm)
    edit(prov_of(archive), before.encode(), sha256_of(archive).encode())


def add_unsigned_digest(archive: Path, helm: Program) -> None:
    replace_archive(archive, helm)
    claim = f"name: web\n...\nfiles:\n  {ARCHIVE}: sha256:{sha256_of(archive)}\n"
    prov_of(archive).write_text(claim + prov_of(archive).read_text() + "\n" + claim)


def replace_signature(archive: Path, body: str) -> None:
    text, start, _ = prov_of(archive).read_text().partition("-----BEGIN PGP SIGNATURE-----\n")
    prov_of(archive).write_text(f"{text}{start}\n{body}\n-----END PGP SIGNATURE-----\n")


FAULTS: dict[str, tuple[Callable[[Path, Program], object], str]] = {
    "no provenance file": (lambda it, _: prov_of(it).unlink(), "its provenance file is missing"),
    "an empty one": (lambda it, _: prov_of(it).write_text(""), "is not a signed message"),
    "one cut short": (lambda it, _: prov_of(it).write_bytes(prov_of(it).read_bytes()[:-99]), "is not a signed message"),
    "no signature": (lambda it, _: replace_signature(it, ""), "its signature cannot be read"),
    "a garbled signature": (lambda it, _: replace_signature(it, "bm9uc2Vuc2U="), "its signature cannot be read"),
    "changed metadata": (lambda it, _: edit(prov_of(it), b"name: web", b"name: db"), "its signature is not valid"),
    "another archive": (replace_archive, "but what was signed has"),
    "another archive and digest": (forge_digest, "its signature is not valid"),
    "a digest outside the signed text": (add_unsigned_digest, "but what was signed has"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_what_helm_refuses_is_refused(chartplan: Program, judge: Program, keys: Keys, signed: Path, fault: str) -> None:
    spoil, message = FAULTS[fault]
    spoil(signed, judge)
    judge("verify", signed, "--keyring", keys.ring("Publisher"), status=1)
    assert message in refusal(chartplan, signed, "--keyring", keys.ring("Publisher"))


def test_the_key_must_be_trusted_and_still_good(chartplan: Program, judge: Program, keys: Keys, signed: Path) -> None:
    def refused_with(ring: Path) -> str:
        judge("verify", signed, "--keyring", ring, status=1)
        return refusal(chartplan, signed, "--keyring", ring)

    assert f"{keys.signer('Publisher')['fingerprint'][-16:]}, which is not in the keyring" in refused_with(
        keys.ring("Stranger")
    )
    assert "holds no OpenPGP key" in refused_with(signed)
    (chartplan.folder / "empty").touch()
    assert "holds no OpenPGP key" in refused_with(chartplan.folder / "empty")

    long_ago = "--faked-system-time=20200101T000000!"
    keys.make("Old", long_ago, algorithm="ed25519", expires="1y")
    keys.sign_again(signed, "Old", long_ago)
    assert "has expired" in refused_with(keys.ring("Old"))

    keys.make("Lost", algorithm="ed25519")
    keys.sign_again(signed, "Lost")
    revocation = (keys.home / f"openpgp-revocs.d/{keys.signer('Lost')['fingerprint']}.rev").read_bytes()
    keys.gpg("--import", stdin=revocation.replace(b":-----BEGIN", b"-----BEGIN"))
    assert "is revoked" in refused_with(keys.export("Lost"))


def test_a_folder_or_a_renamed_archive_is_refused(chartplan: Program, keys: Keys, signed: Path) -> None:
    assert "a folder has no signature" in refusal(chartplan, "./sources/web", "--keyring", keys.ring("Publisher"))
    renamed = signed.rename(signed.with_name("web-2.0.0.tgz"))
    prov_of(signed).rename(prov_of(renamed))
    assert 'signs no archive named "web-2.0.0.tgz"' in refusal(chartplan, renamed, "--keyring", keys.ring("Publisher"))


@pytest.mark.parametrize("way", ["newest", "exact", "digest", "url"])
def test_the_cache_of_a_repository_skips_nothing(
    chartplan: Program, judge: Program, keys: Keys, repository: FileServer, way: str
) -> None:
    archive = keys.sign(judge, "Publisher", repository.folder, "9.0.0+b")
    judge("repo", "index", repository.folder)
    digest = f"--digest=sha256:{sha256_of(archive)}"
    source = {
        "newest": ["web", "--repo", repository.url],
        "exact": ["web", "--repo", repository.url, "--version=9.0.0+b"],
        "digest": ["web", "--repo", repository.url, digest],
        "url": [f"{repository.url}/web-9.0.0%2Bb.tgz?token=1", digest],
    }[way] + [f"--ca-file={repository.certificate.path}"]
    publisher, stranger = (f"--keyring={keys.ring(name)}" for name in ("Publisher", "Stranger"))

    assert planned_chart(chartplan, *source)["signer"] is None
    hidden = prov_of(archive).rename(chartplan.folder / "hidden")
    assert "its provenance file is missing" in refusal(chartplan, *source, publisher)
    hidden.rename(prov_of(archive))
    assert planned_chart(chartplan, *source, "--verify", publisher)["signer"] == keys.signer("Publisher")
    assert "not in the keyring" in refusal(chartplan, *source, stranger)
    if way != "newest":
        assert planned_chart(chartplan, *source, "--verify", publisher, "--cache-only")["signer"] == keys.signer(
            "Publisher"
        )
        assert "not in the keyring" in refusal(chartplan, *source, stranger, "--cache-only")

    keys.sign_again(archive, "Stranger")
    assert planned_chart(chartplan, *source, "--verify", stranger)["signer"] == keys.signer("Stranger")


def test_a_repository_cannot_serve_an_older_signed_chart(
    chartplan: Program, keys: Keys, repository: FileServer, judge: Program
) -> None:
    old = keys.sign(judge, "Publisher", chartplan.folder)
    for file, name in [(old, "web-9.0.0.tgz"), (prov_of(old), "web-9.0.0.tgz.prov")]:
        shutil.copy(file, repository.folder / name)
    (repository.folder / "index.yaml").write_text(
        "apiVersion: v1\nentries: {web: [{name: web, version: 9.0.0, urls: [web-9.0.0.tgz]}]}\n"
    )
    source = (
        "web",
        "--repo",
        repository.url,
        "--ca-file",
        repository.certificate.path,
        "--keyring",
        keys.ring("Publisher"),
    )
    assert "signs no archive named" in refusal(chartplan, *source)


def test_a_registry_holds_the_provenance_file_as_a_layer(
    chartplan: Program, judge: Program, keys: Keys, signed: Path, registry: Registry
) -> None:
    judge("push", signed, f"{registry.url}/signed", *registry.flags)
    web = f"{registry.url}/signed/web"
    publisher, stranger = ((*registry.flags, "--keyring", keys.ring(name)) for name in ("Publisher", "Stranger"))
    digest = planned_chart(chartplan, web, *registry.flags)["source_digest"]
    for source in [web], [web, "--version=1.0.0"], [f"{web}@{digest}"], [f"{web}:1.0.0", "--cache-only"]:
        assert planned_chart(chartplan, *source, "--verify", *publisher)["signer"] == keys.signer("Publisher")
        assert "not in the keyring" in refusal(chartplan, *source, *stranger)
    assert "pushed without one" in refusal(chartplan, f"{registry.url}/charts/web:1.0.0", *publisher)

    replace_archive(signed, judge)
    judge("push", signed, f"{registry.url}/forged", *registry.flags)
    assert "but what was signed has" in refusal(chartplan, f"{registry.url}/forged/web:1.0.0", *publisher)


def test_the_library_is_loaded_only_to_verify(chartplan: Program, keys: Keys, signed: Path) -> None:
    def loaded(*flags: str | Path) -> str:
        return chartplan("template", "demo", signed, *flags, environment={"LD_DEBUG": "files"}).stderr

    assert "librnp" not in loaded()
    verifying = loaded("--verify", "--keyring", keys.ring("Publisher"))
    assert ("librnp" in verifying, "libcurl" in verifying) == (True, False)
