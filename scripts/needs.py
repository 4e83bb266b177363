"""The slow tests' markers, and what each needs. As a pytest plug-in, installs that for the tests selected."""

import checkout

NEEDS = {
    "browser": {"chromium"},
    "any_table": {"chromium"},
    "words": {"chromium"},
    "room": {"chromium", "sound card", "speech"},
    "webkit": {"webkit"},
    "windows": {"wine", "speech"},
    "sealed": {"node"},
    "speech": {"speech"},
    "long": set(),
}


def install(markers: set[str]) -> None:
    needs = {need for marker in markers for need in NEEDS.get(marker, ())}
    checkout.install_system(*sorted(needs))
    if "speech" in needs:
        checkout.download_models("whisper", "meaning")


def pytest_collection_finish(session) -> None:
    install({marker.name for test in session.items for marker in test.iter_markers()})
