"""What every game needs in order to run on Discord."""

import sys

from bot._old_names import OldNameFinder

sys.meta_path.insert(0, OldNameFinder())
