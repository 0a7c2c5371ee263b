from django.urls import URLPattern

docket: list[URLPattern] = []
site: list[URLPattern] = []
