FROM python:3.11-slim

# nano is for editing config.toml, which lives on the volume.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends nano \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 chabudai \
    && install --directory --owner chabudai --mode 700 /data /var/cache/chabudai

COPY . /usr/src/chabudai
RUN python3 -m venv /opt/chabudai \
    && /opt/chabudai/bin/pip install --no-cache-dir \
        --constraint /usr/src/chabudai/constraints.txt "/usr/src/chabudai[postgres]"

ENV PATH=/opt/chabudai/bin:$PATH \
    CHABUDAI_CACHE=/var/cache/chabudai \
    CHABUDAI_COMMAND="docker compose run --rm bot"
USER chabudai
WORKDIR /data

# The first word that is judged builds the index.
RUN chabudai judge りんご

VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["chabudai", "health"]
ENTRYPOINT ["chabudai"]
CMD ["run"]
