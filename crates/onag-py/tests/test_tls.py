"""The manual's commands for a cluster, as they are written but on loopback."""

import http.client
import json
import os
import re
import signal
import socket
import ssl
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import Client, Security

import onag

MANUAL = (Path(__file__).parents[3] / "docs/python.md").read_text(encoding="utf-8")
KEYS, COMMANDS, SCRIPT, SLURM = re.findall(
    r"```\w+\n(.*?)```", MANUAL.split("## Clusters")[1], re.S
)
PROGRAMS = {
    "dask": f"""[ "$1" = scheduler ] && set -- "$@" --port 0
exec "{sys.executable}" -m dask "$@" --host 127.0.0.1""",
    "python": f'exec "{sys.executable}" "$@"',
    "srun": 'shift; exec "$@"',
}


def pages(port):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    for page in "/health", "/metrics", "/status", "/json/identity.json", "/info/main/workers.html":
        connection.request("GET", page)
        with connection.getresponse() as response:
            response.read()
            if response.status != 404:
                yield page


def greeting(address):
    """Return what Dask says to one who has no certificate."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    port = int(address.removeprefix("tls://127.0.0.1:"))
    with context.wrap_socket(socket.create_connection(("127.0.0.1", port), 60)) as connection:
        return connection.recv(1)


@pytest.mark.parametrize("commands", [COMMANDS + "python hot.py", SLURM], ids=["shell", "slurm"])
def test_the_manuals_cluster_admits_only_those_with_its_key(tmp_path, commands):
    for name, text in PROGRAMS.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{text}\n")
        (tmp_path / name).chmod(0o700)
    (tmp_path / "hot.py").write_text(SCRIPT.replace("(5, 6)", "(4, 4)"))
    path = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
    shell = {"cwd": tmp_path, "env": {**os.environ, "HOME": str(tmp_path), "PATH": path}}
    subprocess.run(["bash", "-c", KEYS], check=True, **shell)
    folder = tmp_path / "dask-tls"
    assert folder.stat().st_mode & 0o077 == 0
    job = subprocess.Popen(["bash", "-c", commands], start_new_session=True, **shell)
    try:
        assert job.wait(timeout=300) == 0
        hot = {"fillings": True, "where": "temperature(p) > 3/2"}
        table = onag.sweep(onag.Domineering(4, 4), "temperature", **hot)
        assert len(table) and (tmp_path / "hot.csv").read_text() == str(table)

        scheduler = json.loads((tmp_path / "scheduler.json").read_text())
        cert, key = str(folder / "cert.pem"), str(folder / "key.pem")
        security = Security(tls_ca_file=cert, tls_client_cert=cert, tls_client_key=key)
        with Client(scheduler["address"], security=security, timeout=120) as client:
            (worker,) = client.scheduler_info()["workers"].values()
            addresses = [scheduler["address"], *client.nthreads(), worker["nanny"]]
        for address in addresses:
            with pytest.raises((ssl.SSLError, ConnectionError)):
                greeting(address)
        with pytest.raises(OSError):
            Client(scheduler["address"].replace("tls:", "tcp:"), timeout=1)
        for server in scheduler, worker:
            assert not list(pages(server["services"]["dashboard"]))
    finally:
        os.killpg(job.pid, signal.SIGKILL)
        job.wait()
