from django.urls import include, path

urlpatterns = [
    path("api/", include("annotator.api.urls")),
    path("", include("frontend.urls")),
]
