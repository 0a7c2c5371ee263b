from django.urls import URLPattern, path

from frontend.views import redaction

docket = [path("comments/<int:number>/redact/", redaction.redact, name="redact")]
site: list[URLPattern] = []
