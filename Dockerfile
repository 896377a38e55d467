FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/standup-pm
COPY . /source
# Without --no-deps, Hindsight would bring in large packages that it does not use here.
RUN /opt/standup-pm/bin/pip install --no-cache-dir --no-deps -r /source/requirements-run.txt /source
# Some providers of Hindsight's own model need one more package. The bot names it when it starts.
ARG PROVIDER_PACKAGE=""
RUN test -z "$PROVIDER_PACKAGE" || /opt/standup-pm/bin/pip install --no-cache-dir --no-warn-conflicts \
    -c /source/requirements.txt "$PROVIDER_PACKAGE"

FROM python:3.11-slim-bookworm
# The embedded PostgreSQL needs both.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libgssapi-krb5-2 tzdata \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --home-dir /data standup \
    && install --directory --owner standup --group standup --mode 0700 /data
COPY --from=build /opt/standup-pm /opt/standup-pm
ENV PATH=/opt/standup-pm/bin:$PATH \
    STANDUP_PM_DATA_DIR=/data/standup-pm \
    STANDUP_PM_HTTP_HOST=0.0.0.0
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8751
HEALTHCHECK --start-period=2m \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8751/readyz', timeout=5)"]
ENTRYPOINT ["standup-pm"]
CMD ["run"]
