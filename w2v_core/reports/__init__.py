"""Results that were pinned, and the page that they make. It opens anywhere, with no network and no script."""
