from django.urls import URLPattern, path

from frontend.views import search

docket: list[URLPattern] = [
    path("search/", search.search, name="search"),
    path("search/code/", search.code_hits, name="code-hits"),
    path("search/undo/", search.undo, name="undo-bulk"),
]
site: list[URLPattern] = []
