"""Time, memory and disk of a build into Parquet, with the process's address space capped. Linux only.

python benchmarks/parquet.py chess.dat 650 [BACKEND]
"""

import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

CAP_BYTES = 10**9


def main(table, min_support, backend="threads"):
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "lattice.parquet")
        command = [sys.executable, "-m", "goscl_gui.cli.main", "build", table, "--json", "-o", output]
        built = json.loads(
            subprocess.check_output(
                [*command, "--min-support", min_support, "--backend", backend],
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES)),
            )
        )
        files = list(output.rglob("*.parquet"))
        disk = sum(file.stat().st_size for file in files)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024
    print(f"{built['concepts']:,} concepts and {built['edges']:,} covers in {built['seconds']:.1f} s")
    print(f"{peak / 1e6:.0f} MB of memory at most; {disk / 1e6:.0f} MB in {len(files):,} files")


if __name__ == "__main__":
    main(*sys.argv[1:])
