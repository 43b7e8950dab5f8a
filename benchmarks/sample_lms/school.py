"""What the sample LMS holds."""

import threading
from dataclasses import dataclass, field
from typing import Any

LEARNER = "http://purl.imsglobal.org/vocab/lis/v2/membership#Learner"
INSTRUCTOR = "http://purl.imsglobal.org/vocab/lis/v2/membership#Instructor"

Record = dict[str, Any]


@dataclass
class SampleCourse:
    title: str
    members: dict[str, Record] = field(default_factory=dict)  # By user id, as Names and Roles lists them.
    links: dict[str, Record] = field(
        default_factory=dict
    )  # By id: a title, custom parameters, a column's id.
    columns: dict[str, Record] = field(default_factory=dict)
    scores: dict[tuple[str, str], Record] = field(default_factory=dict)  # By column and user.
    received: list[Record] = field(default_factory=list)  # Every score that it accepted, in order.
    lock: threading.Lock = field(default_factory=threading.Lock)

    def enrol(self, user_id: str, role: str = LEARNER, **details: str) -> None:
        self.members[user_id] = {"user_id": user_id, "roles": [role], **details}

    def add_column(self, column: Record) -> str:
        column_id = str(max(map(int, self.columns), default=0) + 1)
        self.columns[column_id] = column
        return column_id

    def add_link(self, item: Record) -> str:
        """Takes a content item of a deep linking reply."""
        link_id = f"link{len(self.links) + 1}"
        self.links[link_id] = {"title": item["title"], "custom": item.get("custom", {}), "item": item}
        if "lineItem" in item:
            self.links[link_id]["column"] = self.add_column(item["lineItem"] | {"resourceLinkId": link_id})
        return link_id

    def gradebook(self, column_id: str = "1") -> dict[str, float]:
        """The final scores, by user, as the tool gave them."""
        with self.lock:
            scores = list(self.scores.items())
        final = {}
        for (column, user_id), score in scores:
            if column == column_id and score["gradingProgress"] == "FullyGraded":
                final[user_id] = score["scoreGiven"]
        return final
