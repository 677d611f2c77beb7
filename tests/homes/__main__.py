import sys
import tempfile
from pathlib import Path

from tests import homes
from tests.club import Club

with tempfile.TemporaryDirectory() as folder:
    homes.make(Club(Path(folder)), Path(sys.argv[1]))
