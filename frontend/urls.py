from django.contrib.auth.views import LogoutView
from django.urls import include, path

from frontend.routes import (
    admin,
    codebook,
    documents,
    opinions,
    reading,
    redaction,
    responses,
    search,
    team,
)
from frontend.views import (
    accounts,
    attachments,
    campaigns,
    comments,
    discovery,
    docket_settings,
    dockets,
    health,
    imports,
    issues,
    outline,
    people,
    progress,
)

TOPICS = (admin, codebook, documents, opinions, reading, redaction, responses, search, team)

docket = [
    *(route for topic in TOPICS for route in topic.docket),
    path("", dockets.home, name="home"),
    path("describe/", docket_settings.describe, name="describe"),
    path("label/", dockets.label, name="label"),
    path("issues/", issues.tree, name="issues"),
    path("issues/<int:pk>/", issues.issue, name="issue"),
    path("comments/", comments.comments, name="comments"),
    path("sentences/<int:wording>/", comments.copies, name="copies"),
    path("issues/<int:pk>/similar/", discovery.like_issue, name="like-issue"),
    path("sentences/<int:wording>/similar/", discovery.like_sentence, name="like-sentence"),
    path("campaigns/", campaigns.campaigns, name="campaigns"),
    path("campaigns/<int:pk>/", campaigns.campaign, name="campaign"),
    path("campaigns/<int:pk>/change/", campaigns.change_campaign, name="change-campaign"),
    path("attachments/", attachments.attachments, name="attachments"),
    path("attachments/<int:pk>/", attachments.attachment, name="attachment"),
    path("attachments/<int:pk>/original/", attachments.original, name="original"),
    path("progress/", progress.progress, name="progress"),
    path("audits/", progress.audits, name="audits"),
    path("learner/", progress.learner, name="learner"),
    path("groups/", discovery.groups, name="groups"),
    path("groups/<int:pk>/", discovery.adopt, name="adopt"),
    path("imports/", imports.imports, name="imports"),
    path("imports/<int:pk>/", imports.one_import, name="import"),
    path("imports/<int:pk>/rejected.csv", imports.rejected, name="rejected"),
    path("outline/", outline.outline, name="outline"),
    path("outline/<int:pk>/", outline.edit_issue, name="edit-issue"),
    path("people/", people.people, name="people"),
    path("people/<int:pk>/", people.member, name="member"),
]

urlpatterns = [
    *(route for topic in TOPICS for route in topic.site),
    path("", dockets.dockets, name="dockets"),
    path("new/", dockets.new_docket, name="new-docket"),
    path("dockets/<str:docket_id>/", include(docket)),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-in/<slug:secret>/", accounts.sign_in_link, name="sign-in-link"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/", accounts.account, name="account"),
    path("account/tokens/<int:pk>/revoke/", accounts.revoke, name="revoke-token"),
    path("healthz", health.healthz),
]
