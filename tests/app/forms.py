from bs4 import BeautifulSoup


class Form:
    """Fills in and sends a real page's form, as a browser would."""

    def __init__(self, client, reply, selector="main form"):
        self.client = client
        self.selector = selector
        self.show(reply)

    def show(self, reply):
        self.reply = reply
        self.soup = BeautifulSoup(reply.content, "html.parser")
        self.text = " ".join(self.soup.get_text().split())
        self.form = self.soup.select_one(self.selector)
        return self

    def fields(self):
        fields = {}
        for field in self.form.select("input[name], textarea[name], select[name]"):
            if field.name == "select":
                value = (field.select_one("[selected]") or field.option)["value"]
            elif field.get("type") == "checkbox":
                value = field.get("value", "on") if field.has_attr("checked") else None
            else:
                value = field.get("value", field.text)
            if value is not None:
                fields.setdefault(field["name"], []).append(value)
        return fields

    def choose(self, label, option):
        """Takes the first words of a select's label, and of one of its options."""
        found = next(tag for tag in self.form.select("label[for]") if tag.text.startswith(label))
        options = self.form.find(id=found["for"]).select("option")
        for choice in options:
            choice.attrs.pop("selected", None)
        next(choice for choice in options if choice.text.startswith(option))["selected"] = ""
        return self

    def press(self, action, **typed):
        assert self.form.select_one(f'button[value="{action}"]'), f"no button {action}"
        fields = self.fields()
        typed = {
            (name if name in fields else name.replace("__", "-")): value for name, value in typed.items()
        }
        address = self.form.get("action") or self.reply.request["PATH_INFO"]
        return self.show(self.client.post(address, fields | typed | {"action": action}, follow=True))


def text_of(reply):
    return Form(None, reply).text
