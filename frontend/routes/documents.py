from django.urls import URLPattern, path

from frontend.views import documents

docket: list[URLPattern] = [path("respond/documents/", documents.documents, name="documents")]
site: list[URLPattern] = []
