"""The `groundsheet` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would wait for the command to finish.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["groundsheet", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
