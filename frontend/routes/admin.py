from django.urls import URLPattern, path

from frontend.views import installation, log, sso, status

docket: list[URLPattern] = [
    path("log/", log.docket_log, name="log"),
    path("log.csv", log.docket_log, {"export": True}, name="log-export"),
]
site: list[URLPattern] = [
    path("log/", log.site_log, name="site-log"),
    path("log.csv", log.site_log, {"export": True}, name="site-log-export"),
    path("people/", installation.everyone, name="site-people"),
    path("people/account/", installation.person, name="person"),
    path("status/", status.site_status, name="site-status"),
    path("sso/", sso.start, name="sso"),
    path("sso/callback/", sso.callback, name="sso-callback"),
    path("account/sso/connect/", sso.connect, name="sso-connect"),
    path("account/sso/disconnect/", sso.disconnect, name="sso-disconnect"),
]
