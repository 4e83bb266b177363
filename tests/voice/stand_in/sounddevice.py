"""Stands in for sounddevice on Windows or macOS, with the hardware that the file $HARDWARE describes.

Like PortAudio, it learns the devices and the default only as it starts. A microphone that Windows' privacy
setting blocks is listed, and fails to open with a host error.
"""

import json
import os
import threading
import time
from pathlib import Path
from types import SimpleNamespace

default = SimpleNamespace(hostapi=0, device={"input": 0, "output": 0})
opened = []  # the device of each stream
_known = []


class PortAudioError(Exception):
    pass


def _hardware():
    return json.loads(Path(os.environ["HARDWARE"]).read_bytes())


def _initialize():
    _known[:] = _hardware()["devices"]  # the default first


def _terminate():
    _known.clear()


def query_devices():
    alike = {"hostapi": 0, "max_input_channels": 1, "max_output_channels": 1}
    return [{"name": name, "index": index, **alike} for index, name in enumerate(_known)]


class OutputStream:
    def __init__(self, device, callback, latency, **_):
        if not _known:
            raise PortAudioError("Error querying device -1")
        opened.append(_known[device or 0])
        self.latency, self.closed, self._callback = latency, False, callback

    def start(self):
        threading.Thread(target=self._run, daemon=True).start()

    def close(self):
        self.closed = True

    def _run(self):
        import numpy as np

        while not self.closed:
            self._callback(np.zeros((1, 1), np.float32))
            time.sleep(0.01)


class InputStream(OutputStream):
    def __init__(self, **settings):
        if _hardware()["private"]:
            raise PortAudioError("Error opening InputStream: Unanticipated host error", -9999)
        super().__init__(**settings)


_initialize()
