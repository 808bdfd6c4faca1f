import os
import subprocess
import sys

import pytest


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="only Linux has affinity")
def test_a_process_that_is_held_to_one_cpu_counts_one():
    one = min(os.sched_getaffinity(0))
    script = f"import os, reqcore.cpu; os.sched_setaffinity(0, [{one}])\n"
    script += "print(reqcore.cpu.usable_cpus())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1\n"
