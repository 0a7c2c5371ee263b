from django.urls import URLPattern, path

from frontend.views import team, team_disputes

docket: list[URLPattern] = [
    path("team/", team.agreement, name="team"),
    path("team/disagreements/", team_disputes.disagreements, name="disagreements"),
    path("team/adjudicate/", team_disputes.adjudication, name="adjudicate"),
    path("team/progress/", team.progress, name="team-progress"),
    path("team/settings/", team.settings, name="team-settings"),
]
site: list[URLPattern] = []
