FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install --yes --no-install-recommends tesseract-ocr \
    && rm -r /var/lib/apt/lists

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && python -m spacy download en_core_web_sm \
    && rm -r /source \
    && useradd --create-home docketsift \
    && install --directory --owner docketsift --mode 700 /data

USER docketsift
# The language model is kept on the data volume, so that it is fetched once.
ENV DOCKETSIFT_DATA=/data HF_HOME=/data/models PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
CMD ["docketsift", "serve", "--host", "0.0.0.0", "--port", "8000"]
