"""The second reader in the running product, with its one worker."""

from pathlib import Path

from benchmarks.servers import eventually
from tests.examples import DOUBTFUL, RIGHT, answers_file, questions_file
from tests.live.visitor import Visitor
from tests.model_server import ModelServer, finds_nothing, hangs

KEY = "sample-key-123"


def test_a_hung_server_delays_nothing_and_its_answer_is_read_after_a_restart(product):
    product.environment["GRADER_NEURAL"] = "off"
    teacher = Visitor(product.url)
    teacher.sign_up(product.serve())
    teacher.new_assignment(questions_file())
    with ModelServer() as server:
        teacher.post("/second-reader/", {"address": server.address, "key": KEY})
        eventually(lambda: "The connection works" in teacher.get("/second-reader/").text)
        teacher.post("/second-reader/switch/", {"action": "on", "shown": server.address})
        server.requests.clear()
        server.behaviour = hangs
        teacher.upload(answers_file({"s01": DOUBTFUL}))
        eventually(lambda: server.requests)

        teacher.upload(answers_file({"s02": RIGHT, "s03": RIGHT.upper()}))
        eventually(teacher.is_graded)
        teacher.mark("s02", score="1")
        eventually(
            lambda: (
                product.query("SELECT state FROM grader_backgroundtask WHERE kind = 'learn'") == [("done",)]
            )
        )
        assert teacher.totals()["s02"] == "1"
        # The first request is still open: it has neither failed nor been followed by another.
        assert product.query("SELECT outcome, attempts FROM grader_secondreading") == [("pending", 0)]

        server.behaviour = finds_nothing
        product.kill(product.child("sweeper"))
        eventually(lambda: not product.query("SELECT 1 FROM grader_secondreading WHERE outcome != 'read'"))

    # A backup is made from the database alone.
    product.stop()
    files = [product.log, *filter(Path.is_file, product.home.rglob("*"))]
    assert [file.name for file in files if KEY.encode() in file.read_bytes()] == ["second-reader-key"]
