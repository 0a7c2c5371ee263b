from django.urls import include, path

handler500 = "frontend.views.health.server_error"
urlpatterns = [
    path("api/", include("annotator.api.urls")),
    path("", include("frontend.urls")),
]
