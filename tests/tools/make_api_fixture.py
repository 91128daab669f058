"""Prints the public names of a checkout, for `tests/fixtures/api-COMMIT.json`.

python -m tests.tools.make_api_fixture CHECKOUT
"""

import json
import sys
from pathlib import Path

from tests.harness.public_api import describe

if __name__ == "__main__":
    root = Path(sys.argv[1]).resolve()
    sys.path.insert(0, str(root))
    modules = (f"{json.dumps(name)}: {json.dumps(names)}" for name, names in describe(root).items())
    print("{", ",\n".join(modules), "}", sep="\n")
