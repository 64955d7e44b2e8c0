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


def survivors():
    """How many processes that name the folder are left once the dying have died."""
    for _ in range(100):
        alive = 0
        for path in glob.glob("/proc/[0-9]*/cmdline"):
            try:
                with open(path, "rb") as file:
                    words = file.read()
            except OSError:
                continue
            alive += folder.encode() in words and b"interrupt.py" not in words
        if not alive:
            break
        time.sleep(0.1)
    return alive


first = start()
second = subprocess.run(command, capture_output=True, text=True)
print("second run:", second.returncode, second.stderr.strip())
os.killpg(first.pid, signal.SIGINT)
print("first run:", first.wait())
print("processes left:", survivors())

killed = start()
killed.kill()
killed.wait()
print("processes left after a kill:", survivors())
