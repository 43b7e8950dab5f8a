"""Behind nginx, set up by the file that the operator's guide gives."""

import subprocess

import pytest
import requests

from benchmarks.servers import eventually, free_port, is_listening
from tests.certificates import make_certificate
from tests.examples import questions_file
from tests.live.product import CHECKOUT
from tests.live.visitor import Visitor
from tests.needs import require_program

AROUND_THE_SITE = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    {site}
}}
"""


@pytest.fixture
def proxy(product, tmp_path):
    plain_port, secure_port = free_port(), free_port()
    certificate, _ = make_certificate(tmp_path)
    site = (CHECKOUT / "docs/nginx.conf").read_text()
    site = site.replace("listen 80;", f"listen 127.0.0.1:{plain_port};")
    site = site.replace("listen 443 ", f"listen 127.0.0.1:{secure_port} ")
    site = site.replace("/etc/ssl/grader", str(tmp_path))
    site = site.replace("127.0.0.1:8000;", f"127.0.0.1:{product.port};")
    # One path goes through with nginx's defaults, as in a proxy that was set up without the guide.
    careless = f"location /careless/ {{ proxy_pass http://127.0.0.1:{product.port}; }}"
    site = site.replace("location / {", careless + " location / {")
    (tmp_path / "nginx.conf").write_text(AROUND_THE_SITE.format(site=site))
    command = [require_program("nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as nginx:
        try:
            eventually(lambda: is_listening(secure_port) or nginx.poll() is not None)
            nginx.plain_url = f"http://127.0.0.1:{plain_port}"
            nginx.url = f"https://127.0.0.1:{secure_port}"
            nginx.certificate = str(certificate)
            product.environment |= {"GRADER_URL": nginx.url, "GRADER_NEURAL": "off"}
            yield nginx
        finally:
            nginx.kill()


@pytest.mark.parametrize("server", ["serve", "gunicorn"])
def test_a_teacher_signs_up_and_uploads_through_the_proxy(product, proxy, server):
    if server == "serve":
        link = product.serve()
    else:
        link = product.run("setup").stdout.split()[-1]
        product.start_web(server)
    assert link.startswith(f"{proxy.url}/setup/")

    teacher = Visitor(proxy.url)
    teacher.session.trust_env, teacher.session.verify = False, proxy.certificate
    teacher.session.headers["Origin"] = proxy.url
    teacher.sign_up(link)
    teacher.new_assignment(questions_file() + b" " * 2_000_000)  # More than nginx takes by default.
    home = teacher.get("/")
    assert "Biology" in home.text
    assert "max-age" in home.headers["Strict-Transport-Security"]
    assert {cookie.secure for cookie in teacher.session.cookies} == {True}

    assert "does not set the header X-Forwarded-Proto" in teacher.get("/careless/").text
    for plain_url in (proxy.plain_url, product.url):
        assert requests.get(f"{plain_url}/login/", allow_redirects=False).headers["Location"] == (
            f"{proxy.url}/login/"
        )


def test_the_deployment_checks_pass(product):
    product.environment["GRADER_URL"] = "https://grader.example.org"
    assert product.run("django", "check", "--deploy", "--fail-level", "WARNING").returncode == 0
