"""Operates the web page as a user does, through Playwright."""

import re

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# Its errors are blatant, and the stub backend finds the same two.
ESSAY = "😀 Our two dogs barks at night. My father is engineer. We do not mind."
CORRECTED_ESSAY = ESSAY.replace("barks", "bark").replace("is eng", "is an eng")

_IS_UNCOVERED = """element => {
  const range = document.createRange();
  range.selectNode(element);
  const boxes = [...range.getClientRects()].filter(({ width }) => width);
  return boxes.length > 0 && boxes.every(({ left, top, width, height }) =>
    [top + 4, top + height - 4].every((y) =>
      element.contains(document.elementFromPoint(left + width / 2, y))));
}"""


class PageDriver:
    def __init__(self, page):
        self.page = page
        self.editor = page.get_by_role("textbox", name="Your text")
        self.underlines = page.locator(".issue")
        self.status = page.locator("#status")
        self.check_error = page.locator("#check-error")
        self.explanation = page.locator("#explanation")
        self.judge_requests = []
        page.on("request", self._record_request)

    def _record_request(self, request):
        if request.url.endswith("/judge"):
            self.judge_requests.append(request)

    def list_sent_texts(self):
        return [request.post_data_json["text"] for request in self.judge_requests]

    def get_button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def paste_text(self, text):
        self.editor.focus()
        self.editor.evaluate(
            """(editor, text) => {
              const event = new ClipboardEvent("paste", {
                clipboardData: new DataTransfer(), bubbles: true, cancelable: true });
              event.clipboardData.setData("text/plain", text);
              editor.dispatchEvent(event);
            }""",
            text,
        )

    def check_text(self, text):
        """Paste `text` into the empty editor, and wait for its summary."""
        self.paste_text(text)
        expect(self.status).to_contain_text(re.compile("found in|Nothing was checked"))

    def type_at_end(self, text):
        self.editor.press("Control+End")
        self.page.keyboard.type(text)

    def get_text(self):
        """The whole text: the DOM holds only the lines near the viewport."""
        return self.page.evaluate(
            """async () => {
              const { EditorView } = await import("./web/vendor/codemirror.js");
              return EditorView.findFromDOM(document.body).state.doc.toString();
            }"""
        )

    def open_file(self, name, content):
        payload = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("#file").set_input_files(payload)

    def hold_requests(self):
        """Return a list that receives the routes of /judge, which stay unanswered."""
        routes = []
        self.page.route("**/judge", lambda route: routes.append(route))
        return routes

    def wait_until(self, condition):
        """Unlike `support.wait_until`, this lets Playwright dispatch its events."""
        for _ in range(600):
            if condition():
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("condition is still false after 30 seconds")

    def wait_until_uncovered(self, locator):
        """Wait until every line of `locator` is on screen, with no other element over it."""
        self.wait_until(lambda: locator.evaluate(_IS_UNCOVERED))
