"""The sound devices that PortAudio found as it started. Often run as a program, so it imports little."""

import json
import sys
from typing import NamedTuple


class Devices(NamedTuple):
    indexes: dict[str, int]  # by name
    default: str | None


def look(direction: str) -> Devices:
    """Windows lists each device under several sound systems; the default one converts sample rates."""
    import sounddevice

    devices = [
        device
        for device in sounddevice.query_devices()
        if device[f"max_{direction}_channels"] and device["hostapi"] == sounddevice.default.hostapi
    ]
    names = {device["index"]: device["name"] for device in devices}
    indexes = {name: index for index, name in names.items()}
    return Devices(indexes, names.get(sounddevice.default.device[direction]))


if __name__ == "__main__":
    print(json.dumps(look(sys.argv[1])))
