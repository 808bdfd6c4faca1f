FROM python:3.11-slim-bookworm

ENV PYTHONUNBUFFERED=1 \
    REQCOST_STORE=/data/reqcost.db

WORKDIR /src

COPY scripts/debian-packages.txt ./
# tini passes SIGTERM on, and reaps the Tesseract and LibreOffice processes that workers leave.
RUN apt-get update \
    && xargs -a debian-packages.txt apt-get install -y --no-install-recommends tini \
    && rm -rf /var/lib/apt/lists/*

COPY requirements/run.txt ./
RUN pip install --no-cache-dir --require-hashes -r run.txt

COPY pyproject.toml README.md LICENSE ./
COPY reqcore reqcore
COPY bot bot
RUN pip install --no-cache-dir --no-deps . \
    && useradd --create-home --uid 10001 reqcost \
    && install -d -m 700 -o reqcost -g reqcost /data

USER 10001
WORKDIR /data
VOLUME /data

HEALTHCHECK --interval=30s --start-period=30s CMD ["reqcost-bot", "--health"]
ENTRYPOINT ["tini", "--"]
CMD ["reqcost-bot"]
