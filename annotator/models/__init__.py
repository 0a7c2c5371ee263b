from annotator.models.attachments import Attachment
from annotator.models.audit import AuditEvent
from annotator.models.campaigns import Campaign, Copy, Master, Variant
from annotator.models.checks import Group, MissAudit
from annotator.models.codebooks import Codebook, Issue
from annotator.models.dockets import Arrays, Docket
from annotator.models.imports import Import, RejectedRow
from annotator.models.incidents import Incident
from annotator.models.jobs import Job, Worker
from annotator.models.labels import Batch, Judgement, Label
from annotator.models.people import Credential, Identity, Membership, Role, Throttle, User
from annotator.models.queue import Query, Round
from annotator.models.reading import Assignment, Flag, Note, Reading, ReadingTask
from annotator.models.redactions import Redaction
from annotator.models.responses import Concern, Excerpt, Response, ResponseEvent, Waiver
from annotator.models.text import Body, Comment, Revision, Wording
from annotator.models.trees import Framing, MergedFrame, RequestGroup, Tree, TreeVersion

__all__ = [
    "Arrays",
    "Assignment",
    "Attachment",
    "AuditEvent",
    "Batch",
    "Body",
    "Campaign",
    "Codebook",
    "Comment",
    "Concern",
    "Copy",
    "Credential",
    "Docket",
    "Excerpt",
    "Flag",
    "Framing",
    "Group",
    "Identity",
    "Import",
    "Incident",
    "Issue",
    "Job",
    "Judgement",
    "Label",
    "Master",
    "Membership",
    "MergedFrame",
    "MissAudit",
    "Note",
    "Query",
    "Reading",
    "ReadingTask",
    "Redaction",
    "RejectedRow",
    "RequestGroup",
    "Response",
    "ResponseEvent",
    "Revision",
    "Role",
    "Round",
    "Throttle",
    "Tree",
    "TreeVersion",
    "User",
    "Variant",
    "Waiver",
    "Wording",
    "Worker",
]
