import argparse
import tempfile
from pathlib import Path

from benchmarks import commands, excerpts, job, quality, trimming
from benchmarks.feeds import feed_sets
from benchmarks.programs import versions

FOR_EACH_SET = {
    "job": job.against_scripts,
    "changed": trimming.one_new_entry,
    "excerpts": excerpts.against_truncator,
    "quality": quality.count_cuts,
}
ONCE = {
    "max_entries": trimming.few_of_many,
    "growth": trimming.growth,
    "memory": job.memory,
    "startup": commands.startup,
    "commands": commands.small_and_large,
}


def main():
    parser = argparse.ArgumentParser("scripts/bench")
    repeated = {"action": "append", "default": []}
    folders = {"type": Path, "metavar": "FOLDER", **repeated}
    parser.add_argument("--feeds", help="a set of real feeds; default: two made-up sets", **folders)
    parser.add_argument("--beside", help="also time the commands of this checkout", **folders)
    parser.add_argument("--only", choices=FOR_EACH_SET | ONCE, help="just this part", **repeated)
    parser.add_argument("--repeats", type=int, default=3, help="report the median of this many")
    parser.add_argument("--plain", action="store_true", help="also time the slow plain script")
    options = parser.parse_args()
    options.versions = versions(options.beside)
    sets = feed_sets(options.feeds)
    with tempfile.TemporaryDirectory() as scratch:
        options.scratch = Path(scratch)
        for name in options.only or FOR_EACH_SET | ONCE:
            if name in ONCE:
                ONCE[name](sets[0], options)
            else:
                for feeds in sets:
                    FOR_EACH_SET[name](feeds, options)


if __name__ == "__main__":
    main()
