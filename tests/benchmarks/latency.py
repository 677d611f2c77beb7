"""From an order's delivery to its receipt at the SMTP server, beside the time that IDLE takes to tell a bare client."""

import statistics
import subprocess
import sys
import time

from tests.processor.mail.test_servers import make_home, reply
from tests.servers import until

SAMPLES = 40


def _p95(seconds):
    return statistics.quantiles(seconds, n=20)[-1]


def measure(folder, provider):
    make_home(folder, provider)
    floor, ours = [], []
    command = [sys.executable, "-m", "processor", "--home", folder, "run"]
    with (
        subprocess.Popen(command, stderr=subprocess.DEVNULL) as daemon,
        provider.client() as watcher,
        provider.client() as sender,
    ):
        try:
            until(lambda: len(provider.raw) == 3)
            watcher.select_folder("INBOX", readonly=True)
            for sample in range(SAMPLES):
                mail, before = reply(provider, "Ana", f"PICK {('Towers', 'Umbers')[sample % 2]}"), len(provider.raw)
                watcher.idle()
                time.sleep(0.2)
                sender.append("INBOX", mail)
                delivered = time.perf_counter()
                until(lambda: watcher.idle_check(5))
                floor.append(time.perf_counter() - delivered)
                until(lambda before=before: len(provider.raw) > before)
                ours.append(provider.raw[before][0] - delivered)
                watcher.idle_done()
        finally:
            daemon.terminate()
    return _p95(floor), _p95(ours)
