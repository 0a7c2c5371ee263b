"""Celery only carries job ids. The Job table says what is to be done, and what was."""

from celery import Celery
from django.conf import settings

TASK = "docketsift.run_job"

app = Celery("docketsift", broker=settings.REDIS_URL, fixups=[])
app.conf.update(
    task_ignore_result=True,
    # An answer must not wait for a broker that is down; the workers redeliver what was missed.
    task_publish_retry=False,
    broker_transport_options={"socket_connect_timeout": 1, "max_retries": 0},
    broker_connection_max_retries=None,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    worker_enable_remote_control=False,
)
