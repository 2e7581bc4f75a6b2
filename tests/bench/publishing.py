"""Writing a topic's table into docs/performance.md, with what it was measured on."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path
from textwrap import fill

from bench.page import browser_versions
from web.build.paths import ROOT

DOCUMENT = ROOT / "docs" / "performance.md"


def publish(topic: str, table: str, peers: list[str]) -> None:
    """Replace what lies between the topic's markers. A new topic gets a section at the end."""
    start, end = f"<!-- bench {topic} -->", f"<!-- end of bench {topic} -->"
    block = f"{start}\n{table}\n\n{_conditions(topic, peers)}\n{end}"
    text = DOCUMENT.read_text(encoding="utf-8")
    if start not in text:
        text += f"\n## {topic.capitalize()}\n\n{start}\n{end}\n"
    text = text[: text.index(start)] + block + text[text.index(end) + len(end) :]
    DOCUMENT.write_text(text, encoding="utf-8")


def _conditions(topic: str, peers: list[str]) -> str:
    packages = [f"{name} {version(name)}" for name in ["numpy", *peers]]
    versions = ", ".join([f"Python {platform.python_version()}", *packages, *browser_versions()])
    machine = f"{_processor()}, {os.cpu_count()} cores, {platform.system()}"
    return fill(f"From `python3 build.py bench {topic}` on {machine}, with {versions}.", 100)


def _processor() -> str:
    details = Path("/proc/cpuinfo")
    model = details.exists() and re.search(r"model name\s*: (.+)", details.read_text())
    return model[1] if model else platform.machine()
