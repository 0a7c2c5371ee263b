"""A docket in which sentences are coded more than once."""

from datetime import timedelta

from django.utils import timezone

from annotator.models import Query


def configure(world, action, **fields):
    body = {"action": action, **fields}
    return world.admin.post(f"{world.url}team/settings/", body, "multipart")


def seat_for(world, client, text):
    return next((query for query in world.lease(client) if query["text"] == text), None)


def expire_leases():
    Query.objects.filter(state="leased").update(leased_until=timezone.now() - timedelta(seconds=1))


def code_twice(world, second, *answers):
    """Each answer is the first coder's issues and the second's. Returns both their queries."""
    configure(world, "double", percent=100)
    asked = []
    for one, other in answers:
        query = world.lease()[0]
        world.answer(query, one.split())
        asked.append((query, seat_for(world, second, query["text"])))
        world.answer(asked[-1][1], other.split(), second)
        # Hand back the rest, so that the next lease starts with the next second opinion.
        Query.objects.filter(user=second.user, state="leased").delete()
    return asked


def agreement(world, **query):
    reply = world.admin.get(f"{world.api}agreement/", query)
    assert reply.status_code == 200, reply.content
    return reply.json()
