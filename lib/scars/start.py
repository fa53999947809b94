"""`python -I -S start.py [--libraries DIR]... PROVIDER ...`: the hook, as hosts start it.

Under those options Python looks for no installed package, which saves a fifth of its start. So this script names the
folders: the one that holds this package, and any others that hold its libraries, as in an editable install.
"""

import os
import sys

if __name__ == "__main__":
    sys.path.append(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
    while sys.argv[1:2] == ["--libraries"]:
        sys.path.append(sys.argv[2])
        del sys.argv[1:3]

    from scars.hook import main

    main(status_if_broken=1)  # the host's command then tries the plain start, which says what is wrong
