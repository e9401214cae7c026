"""Names the processor and the versions of the peers."""

import json
import platform
import re
from importlib.metadata import version
from pathlib import Path

PACKAGES = ["JAX", "NumPy", "NumPyro", "Polars", "scikit-learn", "SciPy", "torch"]

description = Path("/proc/cpuinfo")
found = re.search(r"model name\s*: (.*)", description.read_text()) if description.exists() else None
packages = [f"Python {platform.python_version()}"] + [f"{name} {version(name)}" for name in PACKAGES]
print(json.dumps({"processor": found[1] if found else platform.processor(), "packages": ", ".join(packages)}))
