FROM python:3.13-slim

COPY pyproject.toml README.md /src/
COPY feedtrim /src/feedtrim
RUN pip install --no-cache-dir /src && rm -r /src && install -d -o 1000 -g 1000 /data

# The config, the feeds, the state and what `switch --undo` needs all live in /data.
USER 1000:1000
ENV HOME=/data
WORKDIR /data
VOLUME /data

EXPOSE 8080
ENTRYPOINT ["feedtrim"]
CMD ["serve", "--host", "0.0.0.0", "--every", "30m"]
