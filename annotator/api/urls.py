from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

from annotator.api import (
    arguments,
    comments,
    dockets,
    documents,
    imports,
    intake,
    issues,
    opinions,
    progress,
    queries,
    reading,
    redactions,
    responses,
    search,
    team,
)

docket = [
    path("", dockets.OneDocket.as_view()),
    path("status/", dockets.DocketStatus.as_view()),
    path("imports/", imports.Imports.as_view()),
    path("imports/<int:id>/", imports.OneImport.as_view()),
    path("issues/", issues.Issues.as_view()),
    path("issues/changes/", issues.IssueChanges.as_view()),
    *arguments.urls,
    *opinions.urls,
    *documents.urls,
    *redactions.urls,
    *responses.urls,
    *search.urls,
    *team.urls,
    path("comments/", comments.Comments.as_view()),
    path("comments/<int:number>/", comments.OneComment.as_view()),
    path("comments/<int:number>/corrections/", comments.Corrections.as_view()),
    path("comments/<int:number>/passages/", reading.Passages.as_view()),
    path("comments/<int:number>/read/", reading.Read.as_view()),
    path("batches/<int:id>/undo/", reading.UndoBatch.as_view()),
    path("campaigns/", intake.Campaigns.as_view()),
    path("attachments/", intake.Attachments.as_view()),
    path("progress/", progress.Progress.as_view()),
    path("audits/", progress.Audits.as_view()),
    path("learner/", progress.Learner.as_view()),
    path("queries/", queries.Lease.as_view()),
]

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("dockets/", dockets.Dockets.as_view()),
    path("dockets/<str:docket_id>/", include(docket)),
    path("queries/<int:id>/answer/", queries.Answer.as_view()),
    path("queries/<int:id>/skip/", queries.Skip.as_view()),
    path("queries/<int:id>/undo/", queries.Undo.as_view()),
]
