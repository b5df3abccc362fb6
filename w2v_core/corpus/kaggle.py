"""Fetching the Wikipedia movie plots from Kaggle."""

import zipfile
from pathlib import Path

from w2v_core.errors import UserError

DATASET = "jrobischon/wikipedia-movie-plots"
FILE = "wiki_movie_plots_deduped.csv"
SIZE = "34,886 films, 81 MB"
CREDIT = "Text by Wikipedia's contributors (CC BY-SA), gathered by Justin Robischon."


def download_plots(empty_folder: Path) -> Path:
    import kagglehub
    import requests
    from kagglehub.exceptions import DataCorruptionError

    by_hand = f"Download it in a browser from https://www.kaggle.com/datasets/{DATASET} and upload the zip here."
    try:
        return Path(kagglehub.dataset_download(DATASET, output_dir=str(empty_folder))) / FILE
    except requests.HTTPError as error:
        status = "an error" if error.response is None else f"error {error.response.status_code}"
        raise UserError(f"Kaggle answered with {status}. {by_hand}") from error
    except (DataCorruptionError, zipfile.BadZipFile, ValueError) as error:
        raise UserError(f"What arrived is not the plots: a damaged file, or a web page. {by_hand}") from error
    except requests.RequestException as error:
        raise UserError(f"Kaggle can't be reached, or the connection broke. {by_hand}") from error
