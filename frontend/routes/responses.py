from django.urls import URLPattern, path

from frontend.views import concern, coverage, respond

docket = [
    path("respond/", respond.outline, name="respond"),
    path("respond/issues/<int:pk>/", respond.issue, name="respond-issue"),
    path("respond/responses/", respond.responses, name="responses"),
    path("respond/concerns/<int:pk>/", concern.concern, name="concern"),
    path("respond/coverage/", coverage.coverage, name="coverage"),
]
site: list[URLPattern] = []
