"""The viewer of large maps, in Chromium."""

import re
from itertools import combinations

import numpy as np
from playwright.sync_api import expect

import w2v_core
from tests.browser import browser_page, choose, needs_chromium, settle
from tests.helpers import TOPICS, letters, planted_words, store

pytestmark = needs_chromium
ODD = ["</script><img/src=/leak.png>", "=1+1", "a&b\x01"]


def viewer(page, expression):
    return page.locator(".viewer").evaluate(f"({{viewer}}) => {expression}")


def at_rest(page):
    page.locator(".viewer").evaluate(
        """async root => {
            do await new Promise(requestAnimationFrame)
            while (root.viewer?.scene.share !== 1 || !root.viewer.picture || root.viewer.request)
        }"""
    )


def camera(page):
    at_rest(page)
    return viewer(page, "[viewer.camera.x, viewer.camera.y, viewer.camera.zoom]")


def on_page(page, x, y):
    box = page.locator(".viewer canvas").bounding_box()
    return box["x"] + x, box["y"] + y


def dot(page, row):
    return on_page(page, *viewer(page, f"[viewer.pixels[{2 * row}], viewer.pixels[{2 * row + 1}]]"))


def drawn(page):
    """The labels on the canvas, none of which may overlap another."""
    at_rest(page)
    labels = viewer(page, "viewer.picture.labels.map(label => ({...label, text: label.lines[0].text}))")
    assert_apart(labels)
    return labels


def assert_apart(boxes):
    for a, b in combinations(boxes, 2):
        assert a["right"] <= b["left"] or b["right"] <= a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]


def saved(page, item):
    page.get_by_title("Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name=item).click()
    return download.value.path().read_bytes()


def search(page, text):
    page.locator(".search input").fill(text)
    page.keyboard.press("Enter")


def listed(page):
    return page.locator(".panel td:first-child button").all_text_contents()


def test_zoom_search_click_lasso_and_keys_need_no_server_and_the_map_can_be_taken_away(page):
    topic_of, sent = planted_words("planted", ODD), []
    words = list(topic_of)
    planted_words("other")
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.goto("/map?model=planted")
    afar = drawn(page)
    settle(page)
    sent.clear()
    assert len(afar) >= 12 and {label["kind"] for label in afar} == {"region"}
    page.mouse.move(*dot(page, 5))
    page.mouse.wheel(0, -250)
    page.wait_for_timeout(100)
    close = drawn(page)
    assert len(close) > len(afar)

    page.mouse.dblclick(*dot(page, 5))
    assert camera(page)[2] > 5 and page.locator(".panel").is_hidden()

    label, view = next(one for one in drawn(page) if one["kind"] == "word"), camera(page)
    page.mouse.click(*on_page(page, label["x"], label["y"]))
    assert listed(page) == [one.word for one in w2v_core.neighbours("planted", words[label["row"]])]
    assert camera(page) == view and [one["kind"] for one in drawn(page)].count("marked") == 11
    page.keyboard.press("0")

    search(page, ODD[0].upper())
    expect(page.locator(".panel header")).to_contain_text(f"{ODD[0]} is nearest to")
    assert (
        camera(page) != view
        and abs(dot(page, 0)[1] - on_page(page, 0, viewer(page, "viewer.picture.height") / 2)[1]) < 30
    )
    flown = camera(page)
    page.locator(".viewer canvas").focus()
    for key in ["Escape", "ArrowLeft", "+", "Enter"]:
        page.keyboard.press(key)
    assert camera(page)[0] < flown[0] and camera(page)[2] == 2 * flown[2]
    page.keyboard.press("0")
    at_rest(page)
    page.get_by_title("Full screen").click()
    assert page.locator(".viewer").bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    page.get_by_title("Full screen").click()
    at_rest(page)

    xs, ys = zip(*(dot(page, row) for row in range(1, 1800, 120)), strict=True)
    left, right, top, bottom = min(xs) - 2, max(xs) + 2, min(ys) - 2, max(ys) + 2
    viewer(page, "viewer.choice.close()")
    page.keyboard.down("Shift")
    page.mouse.move(left, top)
    page.mouse.down()
    for corner in [(right, top), (right, bottom), (left, bottom)]:
        page.mouse.move(*corner, steps=3)
    page.mouse.up()
    page.keyboard.up("Shift")
    assert set(listed(page)) >= set(words[1::120]) and {topic_of[word] for word in listed(page)} == {1}
    assert sent == []

    with page.expect_download() as download:
        page.locator(".panel").get_by_role("button", name="CSV").click()
    assert download.value.path().read_text(encoding="utf-8-sig").startswith("word,x,y,region\n'=1+1,")
    page.locator(".st-key-model input").fill("other")
    page.keyboard.press("Enter")
    expect(page.locator(".about")).to_contain_text("words of other")
    expect(page.locator(".panel")).to_be_hidden()

    page.goto("/map?model=planted&find=zzzz")
    expect(page.locator(".panel")).to_contain_text('"zzzz" is not in planted')
    search(page, f"{words[20]} - {words[21]} + {words[22]}")
    expect(page.locator(".panel")).to_contain_text("A sum")
    assert listed(page) == [one.word for one in w2v_core.analogy("planted", f"{words[20]} - {words[21]} + {words[22]}")]
    search(page, ODD[2])
    count = len(drawn(page))
    assert saved(page, "PNG").startswith(b"\x89PNG")
    svg, html = saved(page, "SVG").decode(), saved(page, "HTML").decode()
    page.goto("about:blank")
    page.set_content(svg)  # here the browser measures the text itself
    boxes = page.locator("svg svg > g").evaluate_all(
        """groups => groups.map(group => group.querySelector("text").getBBox()).map(({x, y, width, height}) =>
            ({left: x, right: x + width, top: y + 0.15 * height, bottom: y + 0.85 * height}))"""
    )
    assert_apart(boxes)
    assert len(boxes) > 0.8 * count and page.locator(".marked").first.text_content() == "a&b\ufffd"
    page.goto("about:blank")
    page.set_content(html)  # any request from it would fail the test
    assert len(drawn(page)) >= 12
    search(page, ODD[0])
    assert listed(page) == [one.word for one in w2v_core.neighbours("planted", ODD[0])]


def test_the_text_behind_a_word_back_documents_and_the_replay(page, trained):
    page.goto("/map?find=ship")
    page.locator(".panel").get_by_role("button", name="deck").click()
    view = camera(page)
    expect(page).to_have_url(re.compile("find=deck.*#at="))
    page.get_by_role("button", name="why?").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("close to deck?")
    page.keyboard.press("Escape")
    assert camera(page) == view
    page.reload()
    expect(page.locator(".panel header")).to_contain_text("deck is nearest to")
    search(page, "soup")
    page.go_back()
    expect(page.locator(".panel header")).to_contain_text("deck is nearest to")

    choose(page, "Replay")
    expect(page.locator(".timeline output")).to_contain_text("Epoch 0.00")
    expect(page.locator(".panel header")).to_contain_text("deck is nearest to")
    start, first = dot(page, 5), {label["text"] for label in drawn(page)}
    page.locator(".track input").fill(str(viewer(page, "viewer.timeline.last") - 1))
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".timeline output")).to_contain_text("Epoch 5.00")
    assert set(listed(page)[:5]) == set(TOPICS[2]) - {"deck"} and dot(page, 5) != start
    cast = set(viewer(page, "viewer.scene.cast.map(row => viewer.scene.labels[row])"))
    last = drawn(page)
    assert len(cast) > 8 and cast <= first and cast <= {label["text"] for label in last}

    choose(page, "Documents")
    expect(page.locator(".about")).to_contain_text("400 documents")
    label = next(one for one in drawn(page) if one["kind"] == "word")
    page.mouse.click(*on_page(page, label["x"], label["y"]))
    expect(page.get_by_role("dialog")).to_contain_text(label["text"])
    expect(page.locator(".w2v-document")).to_contain_text(
        re.compile("|".join(TOPICS[int(label["text"].split()[1]) % 4]))
    )


def test_the_start_page_prepares_itself_and_works_by_touch(server):
    with browser_page(server, has_touch=True) as page:
        page.set_viewport_size({"width": 390, "height": 800})
        page.goto("/")
        expect(page.locator(".about")).to_contain_text("Before training")
        expect(page.locator(".panel")).to_contain_text("energy is nearest to", timeout=180_000)
        assert {"solar", "oil", "renewable"} & set(listed(page)) and w2v_core.list_models() == []
        page.get_by_title("Full screen").tap()
        at_rest(page)
        session = page.context.new_cdp_session(page)

        def touch(kind, *places):
            points = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(places)]
            session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

        touch("Start", (170, 300), (220, 300))
        touch("Move", (120, 300), (270, 300))
        touch("End")
        assert 2.9 < camera(page)[2] < 3.1
        label = next(one for one in drawn(page) if one["kind"] == "word")
        page.touchscreen.tap(label["x"], label["y"])
        expect(page.locator(".panel header")).to_contain_text(f"{label['text']} is nearest to")

        view = camera(page)
        touch("Start", (100, 150))
        page.wait_for_timeout(700)  # holding still starts a lasso
        for place in [(300, 150), (300, 350), (100, 350)]:
            touch("Move", place)
        touch("End")
        expect(page.locator(".panel header")).to_contain_text("in the lasso")
        assert len(listed(page)) > 20 and camera(page) == view

        page.set_viewport_size({"width": 1280, "height": 720})
        page.goto("/map?show=replay")  # with no model of the user's, the start page's stands in
        at_rest(page)
        first = {label["text"] for label in drawn(page) if label["kind"] == "word"}
        page.locator(".track input").press("End")
        last = drawn(page)
        assert len(first) > 20 and {label["text"] for label in last} >= first
        assert [label["kind"] for label in last].count("region") == 28


def test_the_maps_ways_on_keep_what_was_chosen(page, trained):
    def search(label, text):
        page.get_by_label(label).fill(text)
        page.keyboard.press("Enter")

    page.goto("/map?show=documents")
    search("Find a title", "Film 12")
    page.get_by_role("button", name="Read it").click()
    expect(page.get_by_role("dialog")).to_contain_text("Film 12 (1912)")
    page.keyboard.press("Escape")
    choose(page, "Chosen words")
    expect(page.get_by_label("Find a word")).to_have_value("")

    choose(page, "Words")
    search("Find a word", "ship storm")
    page.get_by_role("button", name="In the text").click()
    expect(page.get_by_role("dialog")).to_contain_text(f"occurs {w2v_core.passages(trained, 'ship storm').count} times")

    w2v_core.train([f"the {one} and Bill" for one in TOPICS[2]] * 40, name="named", dim=8, epochs=1)
    planted_words("news", ["bill", "Bill"])
    page.goto("/map?model=news&other=named&find=bill")
    page.locator(".panel").get_by_role("button", name="Compare").click()
    expect(page.locator(".w2v-heading b").first).to_have_text("bill")


def test_a_lasso_is_mapped_whole_or_says_that_it_cannot_be(page):
    def map_all_in_view():
        at_rest(page)
        page.locator(".viewer canvas").press("l")
        count = int(page.locator(".panel header b").inner_text().split()[0].replace(",", ""))
        page.get_by_role("button", name="Map these").click()
        return count

    planted_words("some")
    page.goto("/map")
    count = map_all_in_view()
    assert count > 1700
    expect(page.get_by_text(f"The {count:,} of your words")).to_be_visible()
    store("many", list(map(letters, range(3200))), np.random.default_rng(0).normal(size=(3200, 4)))
    page.goto("/map?model=many")
    count = map_all_in_view()
    expect(page.get_by_role("dialog")).to_contain_text(f"holds {count:,} words, and a map of chosen words takes 3,000")
