"""Runs a command that prints JSON, and gives its peak resident memory. That cannot be below this script's own."""

import json
import resource
import subprocess
import sys

printed = subprocess.run(json.loads(sys.argv[1]), check=True, stdout=subprocess.PIPE).stdout
unit = 1 if sys.platform == "darwin" else 1024
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit
print(json.dumps({"peak_bytes": peak, "printed": json.loads(printed)}))
