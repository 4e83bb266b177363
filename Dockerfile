FROM python:3.12-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends espeak-ng libportaudio2 libasound2-plugins libatomic1 \
    && rm -rf /var/lib/apt/lists/* \
    && echo 'pcm.!default { type pulse }' > /etc/asound.conf
COPY . /source
RUN pip install --no-cache-dir /source
ENV HOME=/data
ENTRYPOINT ["narrator", "--no-browser", "--data", "/data/table", "--models", "/data/models"]
