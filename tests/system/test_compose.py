import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from benchmarks.site import wait_for
from tests.system.loop import import_demo, label_a_round

ROOT = Path(__file__).parents[2]


def test_the_compose_files_own_commands_run_the_loop(server):
    if not shutil.which("docker-compose"):
        pytest.skip("needs docker-compose on the PATH")
    env = {**os.environ, "POSTGRES_PASSWORD": "unused"}
    config = subprocess.check_output(["docker-compose", "config"], cwd=ROOT, env=env, text=True)
    # Outside a container, the server gets a free port on loopback.
    config = config.replace("8000", str(server.port)).replace("0.0.0.0", "127.0.0.1")
    services = yaml.safe_load(config)["services"]
    assert set(services) == {"web", "worker", "postgres", "redis"}
    assert all(service["healthcheck"] and service["volumes"] for service in services.values())

    for service in (services["web"], services["worker"]):
        assert {"DATABASE_URL", "REDIS_URL"} <= set(service["environment"])
        _, *check = service["healthcheck"]["test"]
        assert server.spawn(check).wait() != 0
        server.spawn([str(part) for part in service["command"]])
        wait_for(lambda check=check: server.spawn(check).wait() == 0)
    import_demo(server)
    label_a_round(server)
