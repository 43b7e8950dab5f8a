# For a server. See docs/operating.md for the three variables that it needs.
x-grader: &grader
  image: facet-grader
  pull_policy: never # `setup` builds it.
  environment:
    GRADER_URL: ${GRADER_URL:?the address that people open}
    GRADER_SECRET_KEY: ${GRADER_SECRET_KEY:?a long random string}
    DATABASE_URL: postgres://grader@database/grader
    PGPASSWORD: ${POSTGRES_PASSWORD:?a long random string}
    CELERY_BROKER_URL: redis://broker:6379/0
    GRADER_SMTP_URL: ${GRADER_SMTP_URL:-}
    GRADER_MAIL_FROM: ${GRADER_MAIL_FROM:-}
    GRADER_NEURAL: ${GRADER_NEURAL:-}
    GRADER_TASK_SECONDS: ${GRADER_TASK_SECONDS:-}
    GRADER_WORDNET_SOURCE: ${GRADER_WORDNET_SOURCE:-}
    GRADER_SPACY_MODEL: ${GRADER_SPACY_MODEL:-}
    GRADER_HANDWRITING_MODEL: ${GRADER_HANDWRITING_MODEL:-}
    GRADER_NLI_MODEL: ${GRADER_NLI_MODEL:-}
    GRADER_MULTILINGUAL_MODEL: ${GRADER_MULTILINGUAL_MODEL:-}
    GRADER_AUTO_DOWNLOAD: ${GRADER_AUTO_DOWNLOAD:-}
    HF_ENDPOINT: ${HF_ENDPOINT:-}
    GRADER_THREADS: ${GRADER_THREADS:-1} # Add workers, not threads: docker compose up --scale worker=4
    GRADER_ALIVE_FILE: /tmp/alive
    GUNICORN_CMD_ARGS: --bind 0.0.0.0:8000
    TZ: ${TZ:-UTC}
  volumes:
    - data:/data
    - models:/models
  restart: unless-stopped
  depends_on:
    setup:
      condition: service_completed_successfully
    broker:
      condition: service_healthy

x-alive: &alive
  test: find "$$GRADER_ALIVE_FILE" -mmin -1 | grep -q .
  start_period: 2m

services:
  database:
    image: postgres:17
    environment:
      POSTGRES_USER: grader
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?a long random string}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username grader
      interval: 5s
    restart: unless-stopped

  broker:
    image: redis:7
    command: redis-server --save "" # The database knows what is pending.
    healthcheck:
      test: redis-cli ping
      interval: 5s
    restart: unless-stopped

  setup:
    <<: *grader
    build: .
    pull_policy: build
    command: grader setup
    restart: "no"
    depends_on:
      database:
        condition: service_healthy

  web:
    <<: *grader
    command: gunicorn grader.wsgi --workers 2 --threads 4 --timeout 120
    healthcheck:
      test: python -c "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"
      start_period: 2m
    ports:
      - 127.0.0.1:8000:8000 # For the proxy on this host, which speaks HTTPS.

  worker:
    <<: *grader
    command: grader worker
    healthcheck: *alive

  sweeper:
    <<: *grader
    command: grader sweeper
    healthcheck: *alive

volumes:
  data:
  database:
  models:
