"""Every operation of the library. Each releases the GIL, and Ctrl-C stops it."""

import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import PurePath
from threading import Event
from typing import Any, Literal, TypeVar, Unpack

from chartplan import _native
from chartplan._chart import Chart, ChartSource, source_request
from chartplan._cluster import Cluster, Reader, Writer, handle_of, native_reader, native_writer
from chartplan._errors import CancelledError, Error, invalid
from chartplan._explanation import Explanation, explanation_of
from chartplan._options import (
    ChartOptions,
    ClusterOptions,
    HelmfileOptions,
    Limits,
    PlanOptions,
    RenderOptions,
    RevisionsOptions,
)
from chartplan._plan import Detail, Plan, Style, json_of, plan_of, report, report_options, titled_json_of
from chartplan._plan_format import IgnoreRule
from chartplan._release import Release, native_post_renderer, release_request
from chartplan._request import Content, StrPath, manifests_request, mask_request, settings_request, to_bytes, to_text
from chartplan._results import (
    Applied,
    Canonical,
    Rendering,
    Resolution,
    applied_of,
    canonical_of,
    rendering_of,
    resolution_of,
)
from chartplan._set import ReleaseSet, helmfile_request
from chartplan._watch import OnProgress, watching

_T = TypeVar("_T")

# It stands in for a release that cannot be sent, so that progress has the caller's indices.
_REFUSED_RELEASE: "_native._Release" = ("", None, None, None)


class Planner:
    """Limits for one release, and the number of threads for `plan_many`. Many threads can share a planner.

    Setting a call's `cancel` event ends it with `CancelledError`. `progress` and `post_render` run on the library's
    threads; what they raise stops the call, which raises it in turn.
    """

    def __init__(self, *, limits: Limits | None = None, threads: int | None = None) -> None:
        self._context = _native.Context(settings_request({"limits": limits, "threads": threads, "interface": "python"}))

    def load_chart(
        self,
        source: ChartSource,
        *,
        cancel: Event | None = None,
        progress: OnProgress | None = None,
        **options: Unpack[ChartOptions],
    ) -> Chart:
        """Loads a chart once, for many calls.

        A `str` is what Helm takes: a path, a URL, `oci://host/path` or a name in `repository`. A `Path` is always
        local. `bytes` are a .tgz file, and a mapping has the chart's files by their paths.
        """
        return self._load(source, options, watching(cancel, progress))

    def load_helmfile(
        self, file: StrPath | None = None, *, cancel: Event | None = None, **options: Unpack[HelmfileOptions]
    ) -> ReleaseSet:
        """Reads a helmfile, or a folder of them. It runs sops, but fetches no chart and asks no cluster."""
        return ReleaseSet(self._context, self._context.load_helmfile(helmfile_request(file, options), watching(cancel)))

    def open_cluster(self, *, cancel: Event | None = None, **options: Unpack[ClusterOptions]) -> Cluster:
        """From a kubeconfig, from explicit credentials, or `unknown=True`. It asks the server nothing yet."""
        return Cluster(self._context.open_cluster(settings_request(options), watching(cancel)))

    def open_reader(
        self,
        read: Reader,
        *,
        dry_run: Writer | None = None,
        write: Writer | None = None,
        namespace: str | None = None,
        storage: Literal["secret", "configmap"] | None = None,
    ) -> Cluster:
        """A cluster whose GETs `read` does, from many threads at once. It returns the HTTP status and the body.

        `dry_run` does the same for the dry runs of the server check. Without it, the cluster is sent none.
        `write` sends what Helm writes in an apply, and is called at no other time.
        """
        reader = native_reader(read)
        dry_runner, writer = (None if send is None else native_writer(send) for send in (dry_run, write))
        settings = settings_request({"namespace": namespace, "storage": storage})
        return Cluster(self._context.open_reader(settings, reader, dry_runner, writer), reader, dry_runner, writer)

    def render(
        self, name: str, chart: Chart | ChartSource, *, cancel: Event | None = None, **options: Unpack[RenderOptions]
    ) -> Rendering:
        """What `helm template` prints. It takes no unknown value, and the result holds secrets."""
        watch = watching(cancel)
        return rendering_of(self._context.render(self._release(name, chart, options, watch), watch))

    def plan(
        self,
        name: str,
        chart: Chart | ChartSource | None,
        *,
        cancel: Event | None = None,
        **options: Unpack[PlanOptions],
    ) -> Plan:
        """What an apply would change. With no `cluster` it works offline. An uninstall or a rollback needs no chart."""
        watch = watching(cancel)
        return plan_of(self._context.plan(self._release(name, chart, options, watch), watch).json())

    def compare(self, base: Release, head: Release, *, cancel: Event | None = None) -> Plan:
        """What a pull request changes: the plan of `head` as an upgrade of what `base` would have installed.

        It takes no cluster and no state. Either side may have unknown and sensitive values.
        """
        watch = watching(cancel)
        for name, side in (("base", base), ("head", head)):
            if not isinstance(side, Release):
                raise invalid(name, f"must be a Release, not {type(side).__name__}")
        old, new = (self._release(side.name, side.chart, side.options, watch) for side in (base, head))
        return plan_of(self._context.compare(old, new, watch).json())

    def plan_many(
        self, releases: Iterable[Release], *, cancel: Event | None = None, progress: OnProgress | None = None
    ) -> list[Plan | Error]:
        """Plans on all cores, and gives each release's plan or error in order.

        A release whose chart cannot be loaded, or whose values are refused, does not stop the rest.
        """
        watch = watching(cancel, progress)
        held = list(releases)  # their clusters' readers must outlive the call
        load_once = functools.cache(lambda source: _or_error(self._load, source, {}, watch))

        def prepare(it: Release) -> "_native._Release | Error":
            chart = load_once(it.chart) if isinstance(it.chart, str | PurePath) else it.chart
            return chart if isinstance(chart, Error) else _or_error(self._release, it.name, chart, it.options, watch)

        prepared = [prepare(it) for it in held]
        results = self._context.plan_many(
            tuple(_REFUSED_RELEASE if isinstance(it, Error) else it for it in prepared), watch
        )
        for result in results:
            if isinstance(result, CancelledError):
                raise result
        outcomes = (it if isinstance(it, Error) else result for it, result in zip(prepared, results, strict=True))
        return [outcome if isinstance(outcome, Error) else plan_of(outcome.json()) for outcome in outcomes]

    def resolve(
        self,
        name: str,
        chart: Chart | ChartSource | None,
        *,
        plan: Plan | None,
        cancel: Event | None = None,
        **options: Unpack[PlanOptions],
    ) -> Resolution:
        """The frozen chart for an installer of your own, once every input is known.

        It raises `RefusedError` if that is not what `plan` showed, or for blockers. A chart to download is the one that
        `plan` had. With `plan=None` it takes whatever a plan made now shows.
        """
        watch = watching(cancel)
        release = self._release(name, self._as_planned(chart, plan, watch), options, watch)
        return resolution_of(self._context.resolve(release, json_of(plan), watch))

    def apply(
        self,
        name: str,
        chart: Chart | ChartSource | None,
        *,
        plan: Plan | None = None,
        final_plan: Callable[[Plan], object] | None = None,
        output: Callable[[str], object] | None = None,
        progress: OnProgress | None = None,
        cancel: Event | None = None,
        **options: Unpack[PlanOptions],
    ) -> Applied:
        """Resolves, and has Helm install, upgrade, roll back or uninstall the release on `cluster`.

        What `resolve` raises, it raises before anything is changed. It raises `HelmError` if Helm fails. `final_plan`
        is called before Helm starts, and can prevent that by raising. `output` gets each line that Helm prints, masked.
        Ctrl-C and `cancel` ask Helm to stop, and wait until it has recorded the failure.
        """
        watch = watching(cancel, progress)
        watch.listen(None if final_plan is None else lambda text: final_plan(plan_of(text)), output)
        release = self._release(name, self._as_planned(chart, plan, watch), options, watch)
        return applied_of(self._context.apply(release, json_of(plan), watch))

    def mask(self, text: str, secrets: Sequence[str]) -> str:
        """Strikes the secrets of a resolution from what an installer of your own printed, as `apply` does."""
        return to_text(self._context.mask(mask_request(text, secrets)).output())

    def diff_revisions(
        self,
        name: str,
        before: int,
        after: int | None = None,
        *,
        cluster: Cluster,
        cancel: Event | None = None,
        **options: Unpack[RevisionsOptions],
    ) -> Plan:
        """What differs between two revisions of a release, as Helm stored them. `after` is by default the newest."""
        request = manifests_request({}, name=name, before=before, after=after, **options)
        return plan_of(self._context.diff_revisions(handle_of(cluster), request, watching(cancel)).json())

    def explain(
        self,
        name: str,
        chart: Chart | ChartSource,
        *,
        object: str,
        field: str,
        cancel: Event | None = None,
        **options: Unpack[PlanOptions],
    ) -> Explanation:
        """The values that one field depends on, who set each, and the template line that wrote it.

        `object` is such as `Deployment/web`. `field` is a path such as `spec.replicas`, or a JSON Pointer.
        """
        for argument, text in (("object", object), ("field", field)):
            if not isinstance(text, str) or b"\0" in to_bytes(text, argument):
                raise invalid(argument, "must be a str with no NUL")
        watch = watching(cancel)
        return explanation_of(self._context.explain(self._release(name, chart, options, watch), object, field, watch))

    def format(
        self,
        plan: Plan,
        style: Style = "text",
        *,
        detail: Detail = "normal",
        color: bool = False,
        page: bool = False,
        cancel: Event | None = None,
    ) -> str:
        """`Plan.format`, under this planner's limits."""
        return report(
            self._context, plan.to_json(), report_options(style, detail=detail, color=color, page=page), cancel
        )

    def format_many(
        self,
        plans: Iterable[Plan] | Mapping[str, Plan],
        style: Style = "text",
        *,
        detail: Detail = "normal",
        color: bool = False,
        page: bool = False,
        cancel: Event | None = None,
    ) -> str:
        """One report of many plans, whose Markdown fits one comment on GitHub. The keys of a mapping are titles."""
        options = report_options(style, detail=detail, color=color, page=page)
        return to_text(self._context.format_many(titled_json_of(plans), options, watching(cancel)).output())

    def canonicalize(
        self,
        manifests: Content,
        *,
        namespace: str | None = None,
        reveal_secrets: bool = False,
        cancel: Event | None = None,
    ) -> Canonical:
        """The form in which spellings that Kubernetes does not tell apart are the same."""
        request = manifests_request({"manifests": manifests}, namespace=namespace, reveal_secrets=reveal_secrets)
        return canonical_of(self._context.canonicalize(request, watching(cancel)))

    def diff(
        self,
        before: Content,
        after: Content,
        *,
        namespace: str | None = None,
        ignore: Sequence[IgnoreRule] = (),
        cancel: Event | None = None,
    ) -> Plan:
        """What differs between two sets of manifests, as a plan with no release or chart."""
        request = manifests_request({"before": before, "after": after}, namespace=namespace, ignore=ignore)
        return plan_of(self._context.diff(request, watching(cancel)).json())

    def _load(self, source: ChartSource, options: Mapping[str, object], watch: _native.Watch) -> Chart:
        if not isinstance(source, bytes):
            return Chart(self._context, self._context.load_chart(source_request(source, options), watch))
        if options:
            raise invalid(next(iter(options)), "does not apply to a chart that is given as bytes")
        return Chart(self._context, self._context.load_archive(source, watch))

    def _as_planned(
        self, chart: Chart | ChartSource | None, plan: Plan | None, watch: _native.Watch
    ) -> Chart | ChartSource | None:
        return self._load(chart, {"plan": plan}, watch) if isinstance(chart, str) else chart

    def _release(
        self, name: str, chart: Chart | ChartSource | None, options: Mapping[str, Any], watch: _native.Watch
    ) -> "_native._Release":
        request = release_request(name, options)
        cluster, post_render = options.get("cluster"), options.get("post_render")
        cluster_handle = None if cluster is None else handle_of(cluster)
        if chart is None and not any(map(options.get, ("uninstall", "rollback", "rollback_to"))):
            raise invalid("chart", "is None, which only uninstall=True or a rollback allows")
        if not isinstance(chart, Chart | None):
            chart = self._load(chart, {}, watch)
        return (
            request,
            None if chart is None else chart._handle,
            cluster_handle,
            None if post_render is None else native_post_renderer(post_render),
        )


def _or_error(work: Callable[..., _T], *arguments: object) -> _T | Error:
    """A cancellation is raised, since it ends the whole batch."""
    try:
        return work(*arguments)
    except CancelledError:
        raise
    except Error as error:
        return error.with_traceback(None)
