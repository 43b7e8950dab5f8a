"""Where a model's download stands, over all computers, for a page."""

from dataclasses import dataclass

from grader.models import Download, State
from grader.services.downloads import requesting
from grader.services.downloads.catalogue import MODELS

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class DownloadProgress:
    name: str
    download: Download | None  # None until a worker has asked for the model or found it.

    @property
    def is_under_way(self) -> bool:
        return self.download is not None and self.download.state in requesting.UNDER_WAY

    @property
    def has_failed(self) -> bool:
        return self.download is not None and self.download.state == State.FAILED

    @property
    def has_arrived(self) -> bool:
        return self.download is not None and self.download.state == State.DONE

    @property
    def megabytes(self) -> int:
        return round(MODELS[self.name].size / MEGABYTE)

    @property
    def megabytes_received(self) -> int:
        if not self.download or self.download.state != State.RUNNING:
            return 0
        return round(self.download.received / MEGABYTE)

    @property
    def is_preparing(self) -> bool:
        return self.megabytes_received >= self.megabytes


def of(name: str) -> DownloadProgress:
    """The furthest that is under way, or else the latest news: a computer that is gone leaves old rows."""
    furthest = requesting.under_way().filter(name=name).order_by("-received").first()
    return DownloadProgress(name, furthest or Download.objects.filter(name=name).order_by("-seen_at").first())
