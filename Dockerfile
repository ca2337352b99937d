ARG BASE=python:3.14-slim

FROM ${BASE} AS build
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY app app
COPY training training
COPY models models
RUN python3 -m venv /opt/gramjudge && /opt/gramjudge/bin/pip install --no-cache-dir .

FROM ${BASE}
RUN useradd --create-home --uid 10001 gramjudge
COPY --from=build /opt/gramjudge /opt/gramjudge
ENV PATH=/opt/gramjudge/bin:$PATH \
    GRAMJUDGE_HOST=0.0.0.0 \
    GRAMJUDGE_PORT=8000 \
    NUMBA_CACHE_DIR=/home/gramjudge/.cache/numba
USER 10001
WORKDIR /home/gramjudge
# Verifies the bundle and caches the Numba kernels, which shortens a container's startup.
RUN echo "The image works." | gramjudge check
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["python3", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['GRAMJUDGE_PORT'])); c.request('GET', '/health'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["gramjudge"]
CMD ["serve"]
