FROM python:3.11-slim

WORKDIR /build
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY scripts scripts
COPY src src
RUN pip install --no-cache-dir --constraint constraints.txt '.[postgres]'

RUN useradd --uid 10001 --create-home tribunal \
    && install --directory --owner tribunal --mode 700 /data
USER 10001

# The signing key and your own packs are kept in /data. A tribunal.toml in /config is read too.
ENV TRIBUNAL_HOME=/data
VOLUME /data
WORKDIR /config

EXPOSE 8787
ENTRYPOINT ["tribunal"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8787"]
