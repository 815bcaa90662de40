"""The process in which one measuring function runs."""

import os
import pickle
import sys
from pathlib import Path

if __name__ == "__main__":
    call, answer = map(Path, sys.argv[1:])
    function, arguments = pickle.loads(call.read_bytes())
    answer.write_bytes(pickle.dumps(dict(function(*arguments))))
    # The measurement is over, so its windows and threads need no orderly end.
    os._exit(0)
