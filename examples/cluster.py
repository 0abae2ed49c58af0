"""Run a census on a cluster. Give a scheduler's address, or leave it out to start workers on this machine."""

import sys

from distributed import Client, LocalCluster

import lifeloom

if __name__ == "__main__":
    cluster = sys.argv[1] if sys.argv[1:] else LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None)
    with Client(cluster) as client:
        result = lifeloom.census("B36/S23", soups=1000, seed=1, db="highlife.db", client=client)
    print(result)
