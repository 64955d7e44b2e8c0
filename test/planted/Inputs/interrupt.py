"""Starts the campaign in argv, tries a second one, then interrupts the first."""
import glob
import os
import signal
import subprocess
import sys
import time

command = sys.argv[1:]
folder = command[-1]


def start():
    for old in glob.glob(folder + "/workers/*.json"):
        os.remove(old)
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True
    )
    while not glob.glob(folder + "/workers/*.json"):
        assert process.poll() is None
        time.sleep(0.1)
    return process


def survivors(session):
    """How many processes of the session are left once the dying have died."""
    for _ in range(100):
        alive = 0
        for path in glob.glob("/proc/[0-9]*/stat"):
            try:
                with open(path) as file:
                    fields = file.read().rsplit(")", 1)[1].split()
            except OSError:
                continue
            alive += fields[0] != "Z" and int(fields[3]) == session
        if not alive:
            break
        time.sleep(0.1)
    return alive


first = start()
second = subprocess.run(command, capture_output=True, text=True)
print("second run:", second.returncode, second.stderr.strip())
os.killpg(first.pid, signal.SIGINT)
print("first run:", first.wait())
print("processes left:", survivors(first.pid))

killed = start()
killed.kill()
killed.wait()
print("processes left after a kill:", survivors(killed.pid))
