"""The app's menu, in Chromium."""

from playwright.sync_api import Page

_SECTIONS = {"Explore": ("Map", "Words", "Groups", "Compare", "Analogies"), "Your work": ("Models", "Report")}


def open_from_menu(page: Page, name: str) -> None:
    if section := next((section for section, names in _SECTIONS.items() if name in names), None):
        page.get_by_test_id("stTopNavSection").filter(has_text=section).click()
    page.get_by_test_id("stTopNavDropdownLink" if section else "stTopNavLink").filter(has_text=name).click()
