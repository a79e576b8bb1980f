FROM python:3.15-slim AS build
COPY . /source
RUN python -m venv /opt/ivsbench \
    && /opt/ivsbench/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM python:3.15-slim
# New volumes take their owner from these folders.
RUN useradd --uid 10001 --create-home ivs && install -d -o ivs -g ivs /data /data/files /data/numba
COPY --from=build /opt/ivsbench /opt/ivsbench
ENV PATH=/opt/ivsbench/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    IVS_DATA_DIR=/data \
    NUMBA_CACHE_DIR=/data/numba
USER ivs
WORKDIR /data
EXPOSE 8000
CMD ["ivsweb", "web", "--bind=0.0.0.0:8000"]
