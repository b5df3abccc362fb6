"""Fetching the Wikipedia movie plots from Kaggle."""

import zipfile
from pathlib import Path

from w2v_core.errors import UserError

DATASET = "jrobischon/wikipedia-movie-plots"
FILE = "wiki_movie_plots_deduped.csv"
SIZE = "34,886 films, 81 MB"
SILENCE_SECONDS = 45  # kagglehub's first request has no time-out of its own
UNPACKED_BYTES = 81_000_000
BY_HAND = f"Download it in a browser from https://www.kaggle.com/datasets/{DATASET} and upload the zip here."
CREDIT = "Text by Wikipedia's contributors (CC BY-SA), gathered by Justin Robischon."


def download_plots(empty_folder: Path) -> Path:
    import kagglehub
    import requests
    from kagglehub.config import get_kaggle_credentials
    from kagglehub.exceptions import DataCorruptionError

    from w2v_core import network

    network.check_certificates()
    try:
        get_kaggle_credentials()
    except (ValueError, TypeError) as error:
        where = f" ({error})" if "kaggle.json" in str(error) else ""
        raise UserError(
            f"Your kaggle.json is malformed{where}. Mend it, or remove it: the plots need no login."
        ) from error
    failures = 0
    while True:
        try:
            return (
                Path(kagglehub.dataset_download(DATASET, output_dir=str(empty_folder), force_download=failures > 0))
                / FILE
            )
        except (DataCorruptionError, zipfile.BadZipFile, ValueError) as error:
            raise UserError(f"What arrived is not the plots: a damaged file, or a web page. {BY_HAND}") from error
        except requests.RequestException as error:
            if not network.may_pass(error) or not network.pause(failures := failures + 1):
                raise UserError(f"{network.cause_of(error, 'Kaggle')} {BY_HAND}") from error
