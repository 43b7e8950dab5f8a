from bs4 import BeautifulSoup

from grader.models import Item, Response


class Screen:
    """The question's screen, as a browser holds it. Answers go by their students' keys."""

    def __init__(self, client, item=None):
        self.client = client
        self.item = item or Item.objects.get()
        self.address = f"/items/{self.item.pk}/marking/"
        self.soup = BeautifulSoup(client.get(self.address).content, "html.parser")
        current = Response.objects.filter(item=self.item, is_current=True)
        self.ids = {student: str(pk) for student, pk in current.values_list("student__key", "pk")}

    def group(self, student):
        return next(
            group for group in self.soup.select(".group") if self.ids[student] in group["data-ids"].split(",")
        )

    def students_in(self, group):
        return {student for student, pk in self.ids.items() if pk in group["data-ids"].split(",")}

    def text_of(self, student):
        return _words(self.group(student))

    def section_of(self, student):
        return _words(self.group(student).find_parent("section").h2)

    @property
    def status(self):
        return _words(self.soup.find(id="status"))

    def press_on(self, student, verb, ticked=()):
        """A button of that student's group."""
        [button] = self.group(student).select(f'button[value^="{verb}"]:not([disabled])')
        return self._send(button["value"], ticked)

    def press(self, verb, *ticked, **typed):
        """A button of the toolbar."""
        assert self.soup.select(f'.toolbar button[value="{verb}"]')
        return self._send(verb, ticked, **typed)

    def fields(self, action, ticked=(), **typed):
        fields = {"action": action, "ticked": [self.ids[student] for student in ticked], **typed}
        for field in self.soup.select("#marking input[type=hidden]"):
            fields.setdefault(field["name"], []).append(field["value"])
        return fields

    def _send(self, action, ticked, **typed):
        fields = self.fields(action, ticked, **typed)
        reply = self.client.post(self.address, fields, headers={"HX-Request": "true"})
        assert reply.status_code == 200
        for part in BeautifulSoup(reply.content, "html.parser").select("[hx-swap-oob]"):
            self.soup.find(id=part["id"]).replace_with(part)
        return self


def _words(tag):
    return " ".join(tag.get_text(" ").split())
