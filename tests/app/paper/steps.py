import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ImageDraw

from benchmarks.paper import filling
from grader.models import ScannedPage, Student
from tests.app.forms import Form

ANN, BO, CY, SPARE = 1, 2, 3, 4


class CheckForm(Form):
    def fields(self):
        """No repeated page is chosen until `pick` says so."""
        return {name: value for name, value in super().fields().items() if not name.startswith("repeat-")}


class Desk:
    """Prints, writes on and scans real pages."""

    def __init__(self, assignment, client, work):
        self.assignment, self.client, self.work = assignment, client, work
        self.address = f"/assignments/{assignment.pk}/paper/"
        self.print()

    def print(self):
        order = {"students": "all", "spares": 1, "size": "a4"}
        self.pdf = self.client.post(f"{self.address}print/", order).content
        self.layout = self.assignment.printings.last().layout

    def sheet(self, copy, text, page=1, has_code=True):
        image = filling.printed_page(self.pdf, (copy - 1) * len(self.layout.pages) + page)
        boxes = self.layout.page(page)
        filling.fill_in(image, boxes, {box.key: text for box in boxes.boxes})
        if not has_code:
            ImageDraw.Draw(image).rectangle([edge * filling.SCALE for edge in self.layout.code], fill=255)
        return image.reduce(2)

    def scan(self, *sheets, **options):
        """As one PDF, unless the options say otherwise. Returns the check page."""
        file = io.BytesIO()
        sheets[0].save(file, **(options or {"format": "PDF", "save_all": True, "append_images": sheets[1:]}))
        self.client.post(f"{self.address}scans/", {"files": SimpleUploadedFile("scan", file.getvalue())})
        return self.check()

    def check(self):
        self.work()
        return CheckForm(self.client, self.client.get(f"{self.address}check/"), "#choices")

    def add(self, *sheets):
        self.scan(*sheets).press("add")
        self.work()

    def page_of(self, key):
        scanned = ScannedPage.objects.filter(student__key=key).last()
        return Form(self.client, self.client.get(f"/pages/{scanned.pk}/"))


def pick(check, position):
    """Of the first repeated page's choices, which start with what counts now."""
    radios = check.form.select("[type=radio]")
    return check.press("add", **{radios[position]["name"]: radios[position]["value"]})


def student(key):
    return Student.objects.get(key=key)
