FROM python:3.12-slim

RUN useradd --create-home grader && install -d -o grader /data /models
WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir --only-binary=:all: -r requirements.txt
COPY pyproject.toml README.md ./
COPY grader grader
COPY static static
COPY templates templates
RUN pip install --no-cache-dir --no-deps .

USER grader
WORKDIR /data
ENV GRADER_HOME=/data GRADER_CACHE=/models PYTHONUNBUFFERED=1
