"""The net under every page: nothing that a user can press ends in an exception."""

from tests.browser import needs_chromium
from tests.crawler import crawling


@needs_chromium
def test_no_click_ends_in_an_exception(workspace, tmp_path):
    with crawling(workspace, tmp_path, seed=1) as crawler:
        crawler.crawl_briefly()
        assert not crawler.faults, "\n\n".join(crawler.faults)

    # That it got round.
    assert len(crawler.views) >= 30 and crawler.used["cell"] >= 40
    assert {name.rpartition(".")[2] for name in crawler.downloads} == {"csv", "svg", "png", "html", "txt", "bin", "zip"}
    for title in ("Why is", "in each group", "How the text uses it", "Pack", "Rename", "Delete", "Import", "Pin this"):
        assert any(title in dialog for dialog in crawler.dialogs), title
