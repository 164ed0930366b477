"""scrubadub, with only the detectors that slca has too. Without a downloaded model, it looks for no names."""

import json
import sys
import time

import polars
import scrubadub


def main(path: str) -> None:
    comments = polars.read_csv(path)["comment"].to_list()
    scrubber = scrubadub.Scrubber(detector_list=["email", "phone", "url"], locale="en_GB")
    scrubber.clean("Its patterns are compiled on first use.")
    start = time.process_time()
    masked = [scrubber.clean(comment) for comment in comments]
    print(json.dumps({"rows": len(masked), "cpu": time.process_time() - start}))


if __name__ == "__main__":
    main(sys.argv[1])
