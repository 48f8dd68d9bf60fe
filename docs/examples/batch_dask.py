"""The same batch, unchanged, on a local Dask cluster. Needs dask[distributed] as well."""

from batch import SEEDS, collect, make_and_solve
from dask.distributed import Client

if __name__ == "__main__":
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        collect(future.result() for future in client.map(make_and_solve, SEEDS))
