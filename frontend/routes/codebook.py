from django.urls import URLPattern, path

from frontend.views import label_imports, outline, reshaping

docket: list[URLPattern] = [
    path("outline/<int:pk>/reorder/", outline.reorder, name="reorder-issue"),
    path("outline/<int:pk>/merge/", reshaping.merge, name="merge-issue"),
    path("outline/<int:pk>/split/", reshaping.split, name="split-issue"),
    path("outline/<int:pk>/retire/", reshaping.retire, name="retire-issue"),
    path("outline/<int:pk>/restore/", reshaping.restore, name="restore-issue"),
    path("outline/labels/", label_imports.label_imports, name="import-labels"),
    path("outline/review/", reshaping.review, name="review"),
]
site: list[URLPattern] = []
