# A worker. On Linux, torch's standard build runs on the CPU and brings its own CUDA libraries,
# so this one image serves both kinds of worker. PIP_EXTRA_INDEX_URL can name an index that has
# torch's much smaller CPU-only build.
FROM python:3.11-slim
ARG PIP_EXTRA_INDEX_URL=""
ENV PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1 HF_HOME=/models
WORKDIR /src

COPY constraints.txt ./
RUN pip install --constraint constraints.txt torch
COPY . .
RUN pip install --constraint constraints.txt . \
    && useradd --create-home plainword \
    && install -d -o plainword /models

USER plainword
CMD ["plainword", "worker"]
