"""Training, duels and rollouts on real Ray clusters, with every node on loopback."""

import ipaddress
import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import jsonschema
import psutil
import pytest
import ray
import yaml
from ray._private import ray_constants
from ray.cluster_utils import Cluster

from barpoint import Engine, cluster, train

RECIPE = "net.hidden = [48, 32]\ntargets.sampled_games = 900\nlearner.batch = 256"
GAMES = 6000
NODE = {"num_cpus": 1, "object_store_memory": 100 << 20}


@pytest.fixture
def recipe(tmp_path):
    (tmp_path / "recipe.toml").write_text(RECIPE)
    return tmp_path / "recipe.toml"


@pytest.fixture
def nodes(monkeypatch):
    """A head that does no work, and two workers."""
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setattr(ray_constants, "ENABLE_RAY_CLUSTER", False)
    quick_checks = {"health_check_initial_delay_ms": 0, "health_check_period_ms": 1000}
    head = NODE | {"num_cpus": 0, "include_dashboard": False, "_system_config": quick_checks}
    nodes = Cluster(initialize_head=True, head_node_args=head)
    try:
        for _ in range(2):
            nodes.add_node(**NODE)
        yield nodes
    finally:
        nodes.shutdown()


def command(*words):
    return [sys.executable, "-m", "barpoint.cluster", *map(str, words)]


def test_a_run_outlives_all_of_its_first_workers_and_then_its_learner(nodes, tmp_path, recipe):
    (first, second), out, seen = nodes.worker_nodes, tmp_path / "run", queue.Queue()
    stop = threading.Event()

    def follow(status):
        seen.put(status.games)
        # However fast the machine, the run must outlast the changes.
        time.sleep(0.1)
        if stop.is_set():
            raise StopIteration

    def play_more():
        *_, before = [seen.get(timeout=120) for _ in range(1 + seen.qsize())]
        while seen.get(timeout=120) < before + 200:
            pass

    with cluster.connect(nodes.address), ThreadPoolExecutor() as threads:
        workers = cluster.Workers()
        run = threads.submit(train, out, games=GAMES, recipe=recipe, cluster=workers, on_progress=follow)
        try:
            play_more()
            nodes.remove_node(first, allow_graceful=False)
            play_more()
            # A worker that waits for a slow learner has no order to lose, so it may take several.
            for _ in range(5):
                nodes.remove_node(second, allow_graceful=False)
                deadline = time.monotonic() + 120
                while sum(node["Alive"] for node in ray.nodes()) > 1:
                    assert time.monotonic() < deadline
                    time.sleep(0.1)
                second = nodes.add_node(**NODE)
                play_more()
                if workers.lost:
                    break
            assert workers.lost
        finally:
            stop.set()
        assert isinstance(run.exception(), StopIteration)

    resume = command("train", "--address", nodes.address, "--out", out, "--games", GAMES, "--recipe", recipe)
    learner = subprocess.Popen(resume, stderr=subprocess.PIPE, text=True)
    assert any("games, loss" in line for line in learner.stderr)
    learner.kill()
    assert learner.wait() == -signal.SIGKILL
    assert json.loads(subprocess.check_output(resume))["games"] == GAMES
    assert train(out, games=GAMES, recipe=recipe).curve[-1].points_per_game > 0.2


def test_duels_and_rollouts_give_what_one_machine_does(nodes, barpoint, root, tmp_path):
    model, positions = root / "data/released/model.safetensors", ["start 43", "start", "start 62"]
    with cluster.connect(nodes.address):
        for words, options in [
            (["--games", 41, "--seed", 3], {"games": 41, "seed": 3}),
            (["--games", 6, "--match", 3, "--raw"], {"games": 6, "match": 3, "raw": True}),
        ]:
            here, there = (
                barpoint("duel", "default:0", f"{model}:0", *words),
                cluster.duel("default:0", f"{model}:0", **options),
            )
            assert here | {"thinking_seconds": None} == there | {"thinking_seconds": None}
        settings = {"trials": 250, "top": 2, "truncate": 2, "seed": 5}
        assert list(cluster.rollouts(positions, **settings)) == [Engine().rollout(id, **settings) for id in positions]
        with pytest.raises(ValueError, match="1 to 64"):
            cluster.duel("default:0", "default:0", match=1000)
        with pytest.raises(ValueError, match="position 2"):
            cluster.rollouts(["start", "nonsense"])


def test_the_learner_bounds_the_queue_and_drops_what_is_stale(tmp_path, recipe):
    class Watched(cluster.Workers):
        most = 0

        def send(self, *order):
            super().send(*order)
            self.most = max(self.most, len(self._sent_at))

    with cluster.connect(workers=1):
        workers = Watched(queue=3, max_staleness=1)
        assert train(tmp_path / "run", games=400, recipe=recipe, cluster=workers).games == 400
    assert workers.most == 3 and workers.stale > 0


@pytest.mark.parametrize("stop", [lambda pid: os.killpg(pid, signal.SIGINT), lambda pid: os.kill(pid, signal.SIGTERM)])
def test_the_default_instance_is_on_loopback_alone_and_a_signal_saves_the_run(tmp_path, recipe, stop):
    out = tmp_path / "run"
    learner = subprocess.Popen(
        command("train", "--out", out, "--recipe", recipe), stderr=subprocess.PIPE, text=True, start_new_session=True
    )
    try:
        while not (out / "curve.svg").exists():
            assert learner.poll() is None, learner.stderr.read()
            time.sleep(0.1)
        processes = [psutil.Process(learner.pid), *psutil.Process(learner.pid).children(recursive=True)]
        sockets = [socket for process in processes for socket in process.net_connections("tcp")]
        hosts = [socket.laddr.ip.removeprefix("::ffff:") for socket in sockets if socket.status == psutil.CONN_LISTEN]
        assert len(hosts) > 2 and all(ipaddress.ip_address(host).is_loopback for host in hosts), hosts
        stop(learner.pid)
        assert "resumes the run" in learner.communicate(timeout=60)[1] and (out / "state.bin").exists()
    finally:
        learner.kill()


def test_the_example_is_a_cluster_file(root):
    with open(os.path.join(os.path.dirname(ray.__file__), "autoscaler/ray-schema.json")) as schema:
        jsonschema.validate(yaml.safe_load((root / "examples/cluster.yaml").read_text()), json.load(schema))
