"""Using the page in a browser as a person would, and reading what it shows."""

from playwright.sync_api import expect

from tesela.i18n import _

expect.set_options(timeout=60_000)

EMPTY_LIFE = "game=life&pattern=empty&surface=torus&rows=9&cols=9"
BLANK_MAZE = "game=maze&blank=1&walls=block&rows=9&cols=9"

_DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


def ready(page):
    expect(page.locator("[name=format] option").first).to_be_attached()
    return page


def go(page, server, setup):
    page.goto(f"{server.url}#{setup}")
    return ready(page)


def reload(page):
    page.reload()
    ready(page)


def button(page, name):
    return page.get_by_role("button", name=_(name), exact=True)


def press(page, name):
    button(page, name).click()


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def tool(page, name):
    page.get_by_role("radio", name=_(name), exact=True).check()


def field(page, name):
    return page.locator(f"[name={name}]")


def enter(page, name, text):
    field(page, name).click()
    keys(page, "Control+a")
    page.keyboard.type(str(text))
    keys(page, "Enter")


def board(page):
    return page.locator(".viewport canvas:visible").first


def picture(page):
    page.evaluate("new Promise(requestAnimationFrame)")
    return board(page).evaluate("canvas => canvas.toDataURL()")


def point(page, dx=0, dy=0):
    """So many pixels from the middle of the board."""
    board(page).scroll_into_view_if_needed()
    box = board(page).bounding_box()
    return box["x"] + box["width"] / 2 + dx, box["y"] + box["height"] / 2 + dy


def click(page, dx=0, dy=0):
    page.mouse.click(*point(page, dx, dy))


def drag(page, dx, dy, start=(0, 0)):
    x, y = point(page, *start)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + dx, y + dy, steps=2)
    page.mouse.up()


def upload(page, name, contents):
    data = contents.encode() if isinstance(contents, str) else contents
    file = {"name": name, "mimeType": "text/plain", "buffer": data}
    page.locator("[type=file]").set_input_files(file)


def drop(page, name, data):
    page.evaluate(_DROP, [name, list(data)])


def saved(page, format):
    page.get_by_label(_("Format")).select_option(format)
    with page.expect_download() as download:
        press(page, "Save")
    return download.value.path()


def status(page):
    return page.locator(".status")


def alert(page):
    return page.get_by_role("alert")


def expect_life(page, generation, population):
    title = _("Generation {number}").format(number=generation)
    expect(page.locator(".title").first).to_have_text(title)
    expect(page.locator("output")).to_have_text(str(population))


def expect_steps(page, count):
    expect(page.locator(".title")).to_have_text(f"Steps: {count}")


def expect_moves(page, count):
    expect(page.locator("dd").last).to_have_text(f"{count:,}")
