"""What a measurement was made on."""

import platform
import re
from contextlib import suppress
from pathlib import Path


def processor() -> str:
    with suppress(OSError):
        if name := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            return name[1]
    return platform.processor() or platform.machine()
