from django.urls import URLPattern, path

from frontend.views import argument, frames, opinions

docket = [
    path("comments/<int:number>/argument/", argument.argument, name="argument"),
    path("opinions/", opinions.opinions, name="opinions"),
    path("opinions/quotations/", opinions.quoted, name="quotations"),
    path("opinions/ideas/", opinions.ideas, name="ideas"),
    path("opinions/method/", opinions.method, name="stance-method"),
    path("opinions/requests/", frames.requests, name="requests"),
    path("opinions/frames/", frames.frames, name="frames"),
    path("opinions/request/", frames.request_group, name="request"),
    path("opinions/frame/", frames.frame, name="frame"),
    path("team/trees/", argument.agreement, name="tree-agreement"),
]
site: list[URLPattern] = []
