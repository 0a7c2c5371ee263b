from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.access import is_site_admin, require_site_admin
from annotator.actions.jobs import retry_job
from annotator.api.base import View
from annotator.models import Job
from annotator.selectors.installation import (
    Event,
    Installation,
    LaneState,
    failed_jobs,
    installation,
)


class LaneSerializer(serializers.Serializer[LaneState]):
    name = serializers.CharField()
    served = serializers.BooleanField()
    running = serializers.IntegerField()
    waiting = serializers.IntegerField()


class JobSerializer(serializers.Serializer[Job]):
    id = serializers.IntegerField()
    kind = serializers.CharField()
    docket = serializers.CharField(source="docket.public_id")
    lane = serializers.CharField()
    worker = serializers.CharField(help_text="The host and process of the latest attempt.")
    step = serializers.CharField()
    done = serializers.IntegerField()
    total = serializers.IntegerField()
    due_at = serializers.DateTimeField()
    error = serializers.CharField()


class IncidentSerializer(serializers.Serializer[Event]):
    kind = serializers.CharField(help_text="worker, server, database, redis, disk or features.")
    began_at = serializers.DateTimeField()
    last_at = serializers.DateTimeField()
    message = serializers.CharField()


class InstallationSerializer(serializers.Serializer[Installation]):
    database = serializers.CharField(help_text="Its name. If it is out of reach, the reply is 503.")
    redis = serializers.BooleanField(allow_null=True, help_text="Reachable; null if not used.")
    free_bytes = serializers.IntegerField(help_text="On the data folder's disk.")
    lanes = LaneSerializer(many=True)
    running = JobSerializer(many=True)
    waiting = JobSerializer(many=True)
    failed = JobSerializer(many=True)
    incidents = IncidentSerializer(many=True)


class InstallationStatus(View):
    @extend_schema(operation_id="installation_status", responses=InstallationSerializer)
    def get(self, request: Request) -> Response:
        """Workers, jobs, services and what has broken. For an admin of the installation."""
        require_site_admin(self.user)
        return Response(InstallationSerializer(installation()).data)


class RetryJob(View):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, id: int) -> Response:
        """Try a failed job again."""
        jobs = failed_jobs() if is_site_admin(self.user) else Job.objects.none()
        retry_job(self.user, get_object_or_404(jobs, pk=id))
        return Response(status=204)
