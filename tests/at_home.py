"""`python -m tests.at_home FILE ARGUMENT...` is `dicecam` on a computer whose adapters have the addresses in FILE."""

import sys
from pathlib import Path

from dicecam.cli import main
from dicecam.services import adapters

if __name__ == "__main__":
    file = Path(sys.argv[1])
    adapters.adapters = lambda: [adapters.Adapter("Wi-Fi", address) for address in file.read_text("utf-8").split()]
    sys.exit(main(sys.argv[2:]))
