from django.urls import URLPattern, path

from frontend.views import letter, reading

docket = [
    path("comments/<int:number>/", letter.comment, name="comment"),
    path("comments/<int:number>/remarks/", letter.remark, name="remark"),
    path("reading/", reading.queue, name="reading"),
    path("reading/next/", reading.next_comment, name="next-comment"),
    path("reading/assign/", reading.assignments, name="assign"),
    path("answers/", reading.answers, name="answers"),
]
site: list[URLPattern] = []
