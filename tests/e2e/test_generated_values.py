"""Generated values, with the real Helm and API server."""

import json

from cluster_charts import WEB
from live_cluster import Release, actions_of, codes_of, one_helm

CREDENTIALS = """\
{{- $authority := genCA "shop" 20 }}
{{- $leaf := genSignedCert "shop" nil (list "shop.example") 20 $authority }}
apiVersion: v1
kind: Secret
metadata: {name: credentials}
data:
  dsn: {{ print "mysql://shop:" (randAlphaNum 20) "@db" | b64enc }}
  authority: {{ b64enc $authority.Cert }}
  certificate: {{ b64enc $leaf.Cert }}
  key: {{ b64enc $leaf.Key }}
"""

READ_BACK = """\
{{- $live := lookup "v1" "Secret" .Release.Namespace "login" }}
apiVersion: v1
kind: Secret
metadata: {name: login}
data:
  password: {{ if $live }}{{ $live.data.password }}{{ else }}{{ randAlpha 20 | b64enc }}{{ end }}
"""

MIGRATION = """\
apiVersion: batch/v1
kind: Job
metadata:
  name: schema-{{ randAlpha 6 | lower }}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - {name: migrate, image: "shop:{{ .Values.tag }}"}
"""

ACCOUNTS = """\
{{- range .Values.accounts }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ . }}
stringData:
  token: {{ randAlpha 20 | quote }}
{{- end }}
"""


def test_taking_over_from_plain_helm_rotates_nothing(release: Release) -> None:
    release.write_chart({"templates/web.yaml": WEB, "templates/credentials.yaml": CREDENTIALS})
    release.helm("install", "demo", "./demo")
    credentials = release.secret("credentials")
    for tag in ("--set=tag=2", "--set=tag=3"):
        plan = release.plan(tag)
        assert actions_of(plan) == {"Deployment/web": "update"}
        assert {each["fate"] for each in plan["generated"]} == {"keep"}
        release.apply(tag, "--plan", release.save_plan(tag))
        assert release.secret("credentials") == credentials


@one_helm
def test_a_certificate_is_reported_by_the_date_until_it_is_rotated(release: Release) -> None:
    release.install({"templates/credentials.yaml": CREDENTIALS})
    before = release.secret("credentials")
    assert "certificate_expiring" not in codes_of(release.plan("--today=2001-01-01")["warnings"])
    labels = [each["subject"] for each in release.plan()["warnings"] if each["code"] == "certificate_expiring"]
    assert len(labels) == 2
    release.apply(*(f"--rotate={label}" for label in labels))
    after = release.secret("credentials")
    assert {key for key in before if before[key] == after[key]} == {"dsn"}


def test_a_password_that_is_read_back_stays_as_someone_set_it(release: Release) -> None:
    release.install({"templates/login.yaml": READ_BACK})
    release.edit("secrets/login", "/stringData", {"password": "set-by-hand"})
    release.apply()
    assert release.secret("login") == {"password": "set-by-hand"}
    release.assert_settled()


def test_a_job_gets_a_new_name_with_each_change_and_not_otherwise(release: Release) -> None:
    release.install({"templates/job.yaml": MIGRATION}, "--set=tag=1")
    assert [each["action"] for each in release.plan("--set=tag=2")["changes"]] == ["replace"]
    release.apply("--set=tag=2")
    release.assert_settled("--set=tag=2")


@one_helm
def test_ten_thousand_accounts_fit_the_default_limits(release: Release) -> None:
    release.write_chart({"templates/accounts.yaml": ACCOUNTS})
    values, state = (release.chartplan.folder / name for name in ("values.json", "state.json"))
    values.write_text(json.dumps({"accounts": [f"account-{number}" for number in range(10_000)]}))
    release.run("resolve", "--offline", "-f", values, "--save-state", state)
    plan = release.plan("--previous-state", state, "-f", values, "--set=accounts[0]=joiner")
    assert actions_of(plan) == {"Secret/joiner": "create", "Secret/account-0": "delete"}


@one_helm
def test_redraw_plans_and_applies_as_plain_helm_would(release: Release) -> None:
    release.install({"templates/credentials.yaml": CREDENTIALS, "templates/login.yaml": READ_BACK})
    credentials, login = release.secret("credentials"), release.secret("login")
    plan = release.plan("--redraw")
    assert actions_of(plan) == {"Secret/credentials": "update"}
    assert {each["fate"] for each in plan["generated"]} == {"regenerate"}
    assert "cannot both rotate" in release.run("plan", "--redraw", "--rotate=*", status=1).stderr

    release.apply("--redraw", "--plan", release.save_plan("--redraw"))
    assert not release.secret("credentials").items() & credentials.items()
    assert release.secret("login") == login
    release.assert_settled()
