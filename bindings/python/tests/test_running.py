"""Threads, cancellation, Ctrl-C and memory."""

import gc
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import chartplan
import pytest
from chartplan import ClusterRead, Planner, Release, Sensitive, Unknown
from charts import ECHO, ENDLESS, NO_STEP_LIMIT, chart_with, read_empty_cluster, shown


def test_a_report_and_the_opening_of_a_cluster_can_be_cancelled() -> None:
    plan, cancel = chartplan.plan("web", ECHO), threading.Event()
    assert Planner().format(plan, cancel=cancel) == str(plan)
    cancel.set()
    with pytest.raises(chartplan.CancelledError):
        Planner().format(plan, cancel=cancel)
    with pytest.raises(chartplan.CancelledError):
        chartplan.open_cluster(unknown=True, cancel=cancel)


def test_threads_share_a_chart_and_a_cluster() -> None:
    chart, cluster = chartplan.load_chart(ECHO), chartplan.open_reader(read_empty_cluster)
    with ThreadPoolExecutor(8) as pool:
        plans = pool.map(lambda n: chartplan.plan("web", chart, cluster=cluster, values={"n": n}), range(64))
    assert [shown(plan) for plan in plans] == [f'{{"n":{n}}}' for n in range(64)]


def test_another_thread_runs_during_a_call_and_can_cancel_it() -> None:
    cancel = threading.Event()
    threading.Timer(0.1, cancel.set).start()
    with pytest.raises(chartplan.CancelledError):
        Planner(limits=NO_STEP_LIMIT).plan("web", ENDLESS, cancel=cancel)


def test_a_cancelled_batch_raises() -> None:
    cancel = threading.Event()
    releases = [Release("a", ECHO), Release("b", ENDLESS)]
    with pytest.raises(chartplan.CancelledError):
        Planner(limits=NO_STEP_LIMIT).plan_many(releases, cancel=cancel, progress=lambda _: cancel.set())


def test_a_reader_sees_the_cancellation() -> None:
    cancel = threading.Event()

    def read(it: ClusterRead) -> tuple[int, bytes]:
        cancel.set()
        while not it.is_cancelled():
            time.sleep(0.001)
        raise TimeoutError

    with pytest.raises(chartplan.CancelledError):
        chartplan.plan("web", ECHO, cluster=chartplan.open_reader(read), cancel=cancel)


def test_ctrl_c_stops_a_call_and_not_the_next() -> None:
    planner = Planner(limits=NO_STEP_LIMIT)
    chart = planner.load_chart(ENDLESS)

    def interrupt_and_read(it: ClusterRead) -> tuple[int, bytes]:
        if it.path == "/version":
            os.kill(os.getpid(), signal.SIGINT)
        return read_empty_cluster(it)

    # A test run in the background inherits an ignored SIGINT.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            planner.plan("web", chart, cluster=planner.open_reader(interrupt_and_read))
    finally:
        signal.signal(signal.SIGINT, previous)
    assert planner.plan("web", ECHO).has_changes


def test_what_a_progress_function_raises_stops_the_call() -> None:
    def give_up(progress: chartplan.Progress) -> None:
        raise LookupError(progress.subject)

    with pytest.raises(LookupError, match=r"^0$"):
        Planner(limits=NO_STEP_LIMIT).plan_many([Release("a", ECHO), Release("b", ENDLESS)], progress=give_up)


def test_python_exits_cleanly_while_a_daemon_thread_plans() -> None:
    program = """if True:
        import threading, time, chartplan, charts
        class SlowExit:
            def __del__(self, sleep=time.sleep): sleep(0.2)
        charts.kept = SlowExit()
        planner = chartplan.Planner(limits=charts.NO_STEP_LIMIT)
        threading.Thread(target=planner.plan, args=("web", charts.ENDLESS), daemon=True).start()
        time.sleep(0.1)
    """
    done = subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parent, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")


def resident_bytes() -> int:
    gc.collect()
    sys._clear_type_cache()  # it keeps up to 4,096 names of attributes alive
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def test_ten_thousand_plans_leave_memory_as_it_was() -> None:
    files = chart_with('"{{ .Values.host }} {{ required "no password" .Values.password }}"')
    chart = chartplan.load_chart(files)

    def plan_often(count: int) -> None:
        for n in range(count):
            plan = chartplan.plan("web", chart, values={"host": Unknown(), "password": Sensitive(f"secret {n}")})
            if n % 20 == 0:
                assert "(sensitive)" in str(plan)
                assert isinstance(chartplan.plan_many([Release("web", files)])[0], chartplan.Error)
                chartplan.plan("web", ECHO, cluster=chartplan.open_reader(read_empty_cluster), post_render=str)

    plan_often(1_000)  # until the allocators' pools are full
    bytes_before, blocks_before = resident_bytes(), sys.getallocatedblocks()
    plan_often(10_000)

    assert resident_bytes() - bytes_before < 1_000_000  # 100 bytes a plan
    assert sys.getallocatedblocks() - blocks_before < 250  # less than one object in every 20th round
